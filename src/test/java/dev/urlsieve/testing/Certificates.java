package dev.urlsieve.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A certificate authority and one member's certificate from it, made with openssl. */
public record Certificates(Path folder) {
    private static final String BUNDLE = "--spring.ssl.bundle.pem.members.";

    public static Certificates create(String authority) throws IOException {
        Certificates made = new Certificates(Files.createDirectories(
                Path.of("target", "certificates", authority).toAbsolutePath()));
        made.issue("ca", authority);
        made.issue(
                "member",
                "member",
                "-CA",
                made.file("ca.crt"),
                "-CAkey",
                made.file("ca.key"),
                "-addext",
                "basicConstraints=CA:FALSE");
        return made;
    }

    /** The options of a member that shows this certificate, and trusts the authority of {@code trusted}. */
    public List<String> options(Certificates trusted) {
        return List.of(
                "--urlsieve.cluster.ssl-bundle=members",
                BUNDLE + "keystore.certificate=file:" + file("member.crt"),
                BUNDLE + "keystore.private-key=file:" + file("member.key"),
                BUNDLE + "truststore.certificate=file:" + trusted.file("ca.crt"));
    }

    private void issue(String name, String subject, String... more) throws IOException {
        List<String> command = new ArrayList<>(List.of("openssl", "req", "-x509", "-nodes", "-newkey", "rsa:2048"));
        command.addAll(List.of("-subj", "/CN=" + subject, "-keyout", file(name + ".key"), "-out", file(name + ".crt")));
        command.addAll(List.of(more));
        Programs.run(command.toArray(String[]::new));
    }

    public String file(String name) {
        return folder.resolve(name).toString();
    }
}
