package dev.urlsieve.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The packaged jar's commands, run in {@code folder} on a small heap, and with the line separator of Windows. */
public record JarCommands(Path folder, String server, String key) {
    public record Ran(int status, String out, String err) {
        public Ran expect(int expected) {
            assertThat(status).as(err).isEqualTo(expected);
            return this;
        }
    }

    public ProcessBuilder prepare(String... arguments) {
        ProcessBuilder builder = new ProcessBuilder(
                ServiceProcess.JAVA, "-Xmx48m", "-Dline.separator=\r\n", "-jar", ServiceProcess.JAR.toString());
        builder.command().addAll(List.of(arguments));
        builder.environment().putAll(Map.of("URLSIEVE_URL", server, "URLSIEVE_KEY", key, "LC_ALL", "C.UTF-8"));
        return builder.directory(folder.toFile());
    }

    public Ran run(String... arguments) throws IOException {
        return pipe(new byte[0], arguments);
    }

    public Ran pipe(String input, String... arguments) throws IOException {
        return pipe(input.getBytes(UTF_8), arguments);
    }

    public Ran pipe(byte[] input, String... arguments) throws IOException {
        Path out = folder.resolve("stdout");
        Path err = folder.resolve("stderr");
        Process process = prepare(arguments)
                .redirectInput(Files.write(folder.resolve("stdin"), input).toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            int status = process.onExit().orTimeout(2, TimeUnit.MINUTES).join().exitValue();
            return new Ran(status, Files.readString(out), Files.readString(err));
        } finally {
            process.destroyForcibly();
        }
    }
}
