package dev.urlsieve.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.Client;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;

class ConsoleAccessIT extends ConsoleSession {
    @Override
    String[] options() {
        return new String[] {"--urlsieve.keys.read=read-secret", "--urlsieve.keys.admin=admin-secret"};
    }

    @Test
    void asksForAKeyAndThenForAStrongerOne() throws IOException {
        page.open("").shows("This service needs an API key.");
        browser.photograph("key");
        page.press(Keys.ESCAPE).shows("The API key is missing or unknown.").click("Try again");
        page.shows("needs an API key").press("wrong", Keys.ENTER).shows("doesn't know that key");
        page.press("read-secret", Keys.ENTER).shows("seen");

        page.open("filters/seen/change").type("URL", "https://example.com/").click("Add");
        page.shows("needs a key with the role write")
                .press("admin-secret", Keys.ENTER)
                .shows("Added");
        assertThat(browser.driver.executeScript("return localStorage.length + document.cookie"))
                .isEqualTo("0");
        assertThat((String) browser.driver.executeScript("return performance.getEntries().map(it => it.name).join()"))
                .contains("/v1/filters/seen/add")
                .doesNotContain("secret");

        page.click("API key").click("Forget key").shows("This service needs an API key.");
    }

    @ParameterizedTest
    @CsvSource({"/, text/html", "/console/app.js, javascript", "/console/css/theme.css, text/css"})
    void itsFilesNeedNoKeyAndCarryThePolicy(String path, String type) {
        Client.Reply reply = client.get(path).expect(200);
        assertThat(reply.headers().firstValue("Content-Type").orElseThrow()).contains(type);
        assertThat(reply.headers().firstValue("Content-Security-Policy").orElseThrow())
                .contains("default-src 'none'", "frame-ancestors 'none'")
                .doesNotContain("unsafe");
        assertThat(reply.headers().firstValue("X-Content-Type-Options")).hasValue("nosniff");
        assertThat(reply.headers().firstValue("Referrer-Policy")).hasValue("no-referrer");
    }

    @Test
    void otherPathsAndMethodsAreProblems() {
        Client admin = client.with("X-API-Key", "admin-secret").with("Accept", "text/html");
        for (String call : List.of(
                "GET /absent",
                "GET /console/absent.js",
                "GET /console/",
                "GET /console/css",
                "GET /console/%2e%2e/application.yml",
                "POST /",
                "DELETE /console/app.js")) {
            String[] parts = call.split(" ", 2);
            Client.Reply reply = admin.send(parts[0], parts[1], new byte[0]);
            assertThat(reply.status()).as(call).isIn(404, 405);
            assertThat(reply.headers().firstValue("Content-Type").orElseThrow()).startsWith("application/problem+json");
        }
        client.get("/console/%2e%2e/v1/filters").expect(401);
    }

    @Test
    void theBrowserRefusesToParseTextAsMarkup() {
        page.open("absent").shows("No such page");
        assertThat(browser.driver.executeScript(
                        "try { document.body.innerHTML = arguments[0] } catch (e) { return e.name }", MARKUP))
                .isEqualTo("TypeError");
        assertThat(browser.errors()).anyMatch(it -> it.contains("TrustedHTML"));
    }

    @Test
    void linksToAWorkingSwaggerUi() {
        page.open("absent").click("API").shows("/v1/filters");
    }
}
