package dev.urlsieve.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

/** Debian's Chromium, headless, and able to reach nothing but loopback. */
final class Chromium implements AutoCloseable {
    private static final Path SCREENSHOTS = Path.of("target", "screenshots");
    private static final int DESKTOP = 1280;
    private static final int PHONE = 390;
    private static final int HEIGHT = 600;

    final ChromeDriver driver;

    Chromium() {
        LoggingPreferences logs = new LoggingPreferences();
        logs.enable(LogType.BROWSER, Level.WARNING);
        ChromeOptions options = new ChromeOptions()
                .setBinary("/usr/bin/chromium")
                .addArguments(
                        "--headless",
                        // CI runs as root.
                        "--no-sandbox",
                        "--disable-dev-shm-usage",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-domain-reliability",
                        "--disable-sync",
                        "--no-pings",
                        "--no-proxy-server",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        options.setCapability(ChromeOptions.LOGGING_PREFS, logs);
        // Given a driver, Selenium doesn't run its Manager, which would download one.
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(new File("/usr/bin/chromedriver"))
                        .build(),
                options);
        resize(DESKTOP, HEIGHT);
    }

    /** What was logged since the last call, policy violations included, but not the API's own refusals. */
    List<String> errors() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .filter(it -> !it.matches("\\S+/v1/\\S+ - Failed to load resource: .*"))
                .toList();
    }

    /** Saves the page at both widths in both themes, and fails if it is wider than the screen. */
    void photograph(String name) throws IOException {
        Files.createDirectories(SCREENSHOTS);
        for (int width : List.of(PHONE, DESKTOP)) {
            resize(width, HEIGHT);
            resize(width, measure("scrollHeight"));
            assertThat(measure("scrollWidth")).as("the width of " + name).isLessThanOrEqualTo(width);
            for (String theme : List.of("dark", "light")) {
                driver.executeCdpCommand(
                        "Emulation.setEmulatedMedia",
                        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", theme))));
                Files.write(
                        SCREENSHOTS.resolve("%s-%d-%s.png".formatted(name, width, theme)),
                        driver.getScreenshotAs(OutputType.BYTES));
            }
        }
    }

    /** Keeps the page's next call from leaving until {@link #releaseCall}. */
    void holdNextCall() {
        driver.executeScript("""
                const send = XMLHttpRequest.prototype.send;
                XMLHttpRequest.prototype.send = function (body) {
                  XMLHttpRequest.prototype.send = send;
                  window.release = (done) => {
                    this.addEventListener("loadend", () => setTimeout(done));
                    send.call(this, body);
                  };
                };""");
    }

    /** Returns once the page has had the reply. */
    void releaseCall() {
        driver.executeAsyncScript("window.release(arguments[0])");
    }

    private long measure(String property) {
        return (Long) driver.executeScript("return document.documentElement[arguments[0]]", property);
    }

    private void resize(int width, long height) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
        driver.executeAsyncScript("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))");
    }

    @Override
    public void close() {
        driver.quit();
    }
}
