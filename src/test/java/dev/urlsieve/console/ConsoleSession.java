package dev.urlsieve.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.ServiceProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** One service and one browser for a class of tests, each of which fails if the browser logs an error. */
@Tag(ServiceProcess.E2E)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ConsoleSession {
    static final String MARKUP = "<img src=x onerror=alert(1)>";

    ServiceProcess service;
    Client client;
    Chromium browser;
    Page page;

    String[] options() {
        return new String[0];
    }

    @BeforeAll
    void start(@TempDir Path folder) throws IOException {
        service = ServiceProcess.start(folder, options());
        client = service.client();
        browser = new Chromium();
        page = new Page(browser.driver, service.port());
    }

    @AfterEach
    void nothingWentWrongInTheBrowser() {
        assertThat(browser.errors()).isEmpty();
        assertThat(page.all("main img, main script, main a:not([href^='#/'])")).isEmpty();
    }

    @AfterAll
    void stop() {
        service.close();
        if (browser != null) {
            browser.close();
        }
    }

    static List<String> urls(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> "https://example.com/articles/" + i)
                .toList();
    }
}
