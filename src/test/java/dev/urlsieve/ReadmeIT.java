package dev.urlsieve;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import dev.urlsieve.testing.ServiceProcess;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the README's console blocks in one shell, as a reader would. */
@Tag(ServiceProcess.E2E)
class ReadmeIT {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```console\\n(.*?)^```");

    /** A prompt, a command with its continuation lines, and all up to the next prompt. */
    private static final Pattern EXAMPLE = Pattern.compile("(?ms)^\\$ (.*?)(?<![\\\\|])\\n(.*?)(?=^\\$ |\\z)");

    /** Ends a command's output with a NUL, and keeps its status for an "echo $?". */
    private static final String END_OF_OUTPUT = "\nlast_status=$?; printf '\\0'; (exit $last_status)\n";

    private record Example(String command, String output) {}

    @TempDir
    Path folder;

    @Test
    void everyCommandPrintsWhatTheReadmeShows() throws IOException, InterruptedException {
        try (ServiceProcess service = ServiceProcess.start(folder)) {
            String readme = Files.readString(Path.of("README.md"));
            List<Example> examples = examplesIn(readme.replaceAll(":8080\\b", ":" + service.port()));
            assertThat(examples).as("the README's commands").isNotEmpty();

            List<String> outputs = run(examples, service.port());

            assertThat(outputs)
                    .as("an output for each command, and nothing after")
                    .hasSize(examples.size() + 1);
            assertSoftly(softly -> {
                for (int i = 0; i < examples.size(); i++) {
                    softly.assertThat(undated(outputs.get(i).stripTrailing()))
                            .as("$ %s", examples.get(i).command())
                            .isEqualTo(undated(examples.get(i).output()));
                }
            });
        }
    }

    private static String undated(String output) {
        return output.replaceAll("\\d{4}-\\d\\d-\\d\\dT[\\d:.]+Z", "TIME");
    }

    private static List<Example> examplesIn(String readme) {
        return BLOCK.matcher(readme)
                .results()
                .flatMap(block -> EXAMPLE.matcher(block.group(1)).results())
                .map(example -> new Example(example.group(1), example.group(2).stripTrailing()))
                .toList();
    }

    private List<String> run(List<Example> examples, int port) throws IOException, InterruptedException {
        String script =
                examples.stream().map(it -> it.command() + END_OF_OUTPUT).collect(joining());
        Path output = folder.resolve("output");
        ProcessBuilder builder = new ProcessBuilder("bash", "-c", script)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        // On a terminal, curl shows no meter beside a reply.
        Files.writeString(folder.resolve(".curlrc"), "no-progress-meter\nnoproxy = localhost,127.0.0.1\n");
        Map<String, String> variables = builder.environment();
        variables.put("CURL_HOME", folder.toString());
        variables.put("URLSIEVE_URL", "http://127.0.0.1:" + port);
        variables.put(
                "PATH", Path.of(System.getProperty("java.home"), "bin") + File.pathSeparator + variables.get("PATH"));
        Process shell = builder.start();
        try {
            shell.getOutputStream().close();
            assertThat(shell.waitFor(2, TimeUnit.MINUTES))
                    .as("the commands ended")
                    .isTrue();
        } finally {
            shell.descendants().forEach(ProcessHandle::destroyForcibly);
            shell.destroyForcibly();
        }
        return List.of(Files.readString(output).split("\0", -1));
    }
}
