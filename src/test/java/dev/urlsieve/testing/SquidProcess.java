package dev.urlsieve.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** A real Squid on the file in integrations/, with only the paths, the filter and the service's port changed. */
public final class SquidProcess implements AutoCloseable {
    /** Keeps Squid on loopback: it may reach the test's site only, and asks no name server elsewhere. */
    private static final String MAIN = """
            http_port 127.0.0.1:%d
            visible_hostname squid.test
            pid_filename none
            pinger_enable off
            netdb_filename none
            dns_nameservers 127.0.0.1
            hosts_file %2$s/hosts
            access_log none
            cache_log /dev/null
            cache deny all
            include %2$s/urlsieve.conf
            acl site dst 127.0.0.1
            http_access allow site
            http_access deny all
            """;

    public final int port = FreePorts.take(1);
    private final Process process;

    /** Its key is read-secret, and the hosts all lead to loopback. */
    public SquidProcess(Path folder, int servicePort, String filter, String hosts) throws IOException {
        // Squid drops root before it starts the helper.
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
        Path jar = Files.copy(ServiceProcess.JAR, folder.resolve("urlsieve.jar"));
        Files.writeString(
                folder.resolve("urlsieve.conf"),
                Files.readString(Path.of("integrations/squid/urlsieve.conf"))
                        .replace("/usr/bin/java", ServiceProcess.JAVA)
                        .replace("/opt/urlsieve/urlsieve.jar", jar.toString())
                        .replace("squid-helper blacklist", "squid-helper " + filter)
                        .replace(":8080", ":" + servicePort));
        Files.writeString(folder.resolve("hosts"), "127.0.0.1 " + hosts + "\n");
        Path main = Files.writeString(folder.resolve("squid.conf"), MAIN.formatted(port, folder));
        ProcessBuilder builder = new ProcessBuilder("squid", "-N", "-n", "test" + port, "-f", main.toString());
        builder.environment().put("URLSIEVE_KEY", "read-secret");
        process = builder.redirectErrorStream(true)
                .redirectOutput(folder.resolve("squid.log").toFile())
                .start();
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
    }
}
