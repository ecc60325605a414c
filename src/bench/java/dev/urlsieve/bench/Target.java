package dev.urlsieve.bench;

import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** A server under load: how to make a filter on it, and how to speak to it. */
interface Target {
    /** The connection of that number, ready for requests. */
    Wire connect(int connection) throws IOException;

    /** All that the server has used so far. */
    Duration cpuTime();

    /** All that its members have sent each other so far. */
    default long bytesBetweenMembers() {
        return 0;
    }

    /** Keeps a snapshot or a rewrite of the log out of the next pass. */
    void awaitQuiet();

    void create(String filter, long expected, double rate) throws IOException;

    void delete(String filter) throws IOException;

    /** A whole request, one character for each byte, that holds the URLs in order. */
    String request(String filter, Work work, List<String> urls);

    /** Reads the reply to one request, and returns how many of its answers are yes. */
    int readYesCount(Wire wire, int answers) throws IOException;
}
