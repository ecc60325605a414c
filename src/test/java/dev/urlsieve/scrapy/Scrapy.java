package dev.urlsieve.scrapy;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.springframework.util.FileSystemUtils;

/** A Python environment with Scrapy, into which pip has installed the package. */
record Scrapy(Path folder) {
    static final Path SPIDER = Path.of("src/test/resources/scrapy/spider.py");

    record Crawl(Process process, Path file) implements AutoCloseable {
        /** Waits for the end. */
        String log() throws IOException, InterruptedException {
            try (Crawl ignored = this) {
                assertThat(process.waitFor(2, MINUTES)).as("the crawl ends").isTrue();
                return Files.readString(file);
            }
        }

        @Override
        public void close() {
            process.destroyForcibly();
        }
    }

    static List<String> pythons() {
        return List.of(System.getenv().getOrDefault("SCRAPY_PYTHONS", "python3").split(File.pathSeparator, -1));
    }

    static Scrapy install(String python, Path parent) throws IOException {
        Scrapy scrapy = new Scrapy(Files.createTempDirectory(parent, "python"));
        // pip builds inside the source folder.
        Path source = scrapy.folder.resolve("source");
        FileSystemUtils.copyRecursively(Path.of("integrations/scrapy"), source);
        Programs.run(python, "-m", "venv", "--system-site-packages", "--without-pip", scrapy.folder.toString());
        Programs.run(scrapy.python(), "-m", "pip", "install", "--no-index", "--no-build-isolation", source.toString());
        return scrapy;
    }

    /** Of two settings with one name, the later counts. */
    Crawl start(List<String> arguments, Map<String, String> variables, List<String> settings) throws IOException {
        List<String> command = new ArrayList<>(List.of(python(), "-B", "-m", "scrapy"));
        command.addAll(arguments);
        command.addAll(List.of("--set=TELNETCONSOLE_ENABLED=0", "--set=SCHEDULER=urlsieve_scrapy.Scheduler"));
        settings.forEach(setting -> command.add("--set=" + setting));
        Path log = Files.createTempFile(folder, "crawl", ".log");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().clear();
        builder.environment()
                .putAll(Map.of("PYTHONPATH", SPIDER.getParent().toString(), "SCRAPY_SETTINGS_MODULE", "spider"));
        builder.environment().putAll(variables);
        return new Crawl(builder.start(), log);
    }

    private String python() {
        return folder.resolve("bin/python").toString();
    }
}
