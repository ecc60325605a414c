package dev.urlsieve.testing;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where a member runs.
 *
 * @param launcher goes before the command, to run it there
 */
public record Host(String address, List<String> launcher) {
    public static final Host LOOPBACK = new Host("127.0.0.1", List.of());

    public void run(String... command) throws IOException {
        Programs.run(Stream.concat(launcher.stream(), Stream.of(command)).toArray(String[]::new));
    }
}
