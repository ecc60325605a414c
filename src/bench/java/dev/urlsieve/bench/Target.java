package dev.urlsieve.bench;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;

/** A server under load: how to make a filter on it, and how to speak to it. */
interface Target {
    /** Where the connection of that number goes. */
    InetSocketAddress address(int connection);

    /** All that its members have sent each other so far. */
    default long bytesBetweenMembers() {
        return 0;
    }

    /** Its name, and what it promises about an acknowledged write. */
    String describe() throws IOException;

    void create(String filter, long expected, double rate) throws IOException;

    void delete(String filter) throws IOException;

    /** A whole request, in ASCII, that holds the URLs as they are and in order. */
    String request(String filter, Work work, List<String> urls);

    /** Reads the reply to one request, and returns how many of its answers are yes. */
    int readYesCount(Wire wire, int answers) throws IOException;
}
