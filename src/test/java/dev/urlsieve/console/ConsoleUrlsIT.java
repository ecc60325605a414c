package dev.urlsieve.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.chromium.ChromiumNetworkConditions;

class ConsoleUrlsIT extends ConsoleSession {
    private static final String BLACKLIST = "{\"kind\": \"blacklist\"}";

    @Test
    void addsChecksAndRemovesAUrl() {
        page.open("filters/seen/sample").shows("nothing to draw");
        page.click("Add and remove").type("URL", "HTTPS://Example.com:443/a#top");
        page.click("Add").shows("Added", "https://example.com/a").click("Add").shows("Already there");
        page.click("Sample").shows("at random", "https://example.com/a");
        page.click("Check").type("URL", "https://example.com/%61").press(Keys.ENTER);
        page.shows("Seen", "Read as https://example.com/a");
        page.type("URL", "mailto:a@example.com").press(Keys.ENTER).shows("The URL is invalid");
        page.click("Add and remove").shows("is new again").type("URL", "https://example.com/a");
        page.click("Remove").shows("Removed");
        assertThat(client.answers("seen", "check", List.of("https://example.com/a")))
                .isEqualTo("0");
    }

    @Test
    void managesRulesAndSaysWhichDecided() throws IOException {
        client.putSource("blacklist", "phishing", "bad.example".getBytes(UTF_8)).expect(200);
        page.open("filters/blacklist/change")
                .type("URL or domain", "ok.bad.example")
                .type("Reason", MARKUP);
        page.choose("Scope", "host")
                .choose("Action", "allow")
                .type("Time to live", "12h")
                .click("Add");
        page.shows("Added", "Scope host");
        browser.photograph("change");

        page.click("Check")
                .type("URL", "https://bank.example@www.BAD.example./%70ay")
                .press(Keys.ENTER);
        page.shows("Blocked by a rule", "Read as http://www.bad.example/pay", "Rule bad.example", "Source phishing");
        browser.photograph("check");
        page.type("URL", "ok.bad.example").press(Keys.ENTER).shows("Allowed", "manual", MARKUP, "Expires 2", "UTC");
        page.type("URL", "example.com").press(Keys.ENTER).shows("no rule matches");
        page.type("URL", "http://[").press(Keys.ENTER).shows("Blocked, since it can't be read");

        page.click("Add and remove").type("URL or domain", "ok.bad.example").type("Reason", "ours");
        page.choose("Scope", "host").choose("Action", "allow").click("Remove");
        page.shows("Removed", "Still blocked", "phishing");
        page.type("URL or domain", "co.uk")
                .choose("Scope", "domain")
                .click("Add")
                .shows("force");
        page.click("May cover a whole suffix, such as co.uk").click("Add").shows("Added", "co.uk");
    }

    @Test
    void markupAndUnseenCharactersAreShownForWhatTheyAre() throws IOException {
        String reversed = "https://example.com/" + Character.toString(0x202E) + "gpj.exe" + Character.toString(7);
        client.create("raw", "{\"normalize\": \"none\"}").expect(201);
        client.answers("raw", "add", List.of("https://example.com/" + MARKUP, reversed, "javascript:alert(1)"));

        page.open("filters/raw/sample").shows("https://example.com/" + MARKUP).shows("javascript:alert(1)");
        page.shows("https://example.com/U+202Egpj.exeU+0007");
        assertThat(page.find(".url").getCssValue("unicode-bidi")).contains("override");
        assertThat(page.all(".urls a")).isEmpty();
        client.answers("raw", "add", List.of("https://example.com/" + "long".repeat(100)));
        page.click("Draw again").shows("long".repeat(100));
        browser.photograph("sample");
    }

    @Test
    void uploadsWithProgressAndReportsSkippedLines(@TempDir Path folder) throws IOException {
        client.create("seeds", "{}").expect(201);
        String lines = "mailto:" + MARKUP + "\n" + String.join("\n", urls(20_000)) + "\n" + urls(1).get(0);
        Path file = Files.writeString(folder.resolve("seeds.txt"), lines);
        page.open("filters/seeds/upload").type("File", file.toString());

        ChromiumNetworkConditions slow = new ChromiumNetworkConditions();
        slow.setUploadThroughput(50_000);
        browser.driver.setNetworkConditions(slow);
        page.find("form button").click();
        Page.SOON.untilAsserted(
                () -> assertThat(page.number("progress", "value")).isStrictlyBetween(0.0, 1.0));
        page.click("Cancel upload").shows("The upload was cancelled");
        browser.driver.deleteNetworkConditions();

        client.delete("seeds").expect(204);
        client.create("seeds", "{}").expect(201);
        page.find("form button").click();
        page.shows("Added 20,000 Duplicates 1 Skipped 1", "1 mailto:" + MARKUP, "the scheme is not");
        browser.photograph("upload");
    }

    @Test
    void loadsASourceBrowsesItsRulesAndDropsIt(@TempDir Path folder) throws IOException {
        client.create("feeds", BLACKLIST).expect(201);
        page.open("filters/feeds/rules").shows("Add a rule or upload a list");
        Path own = Files.writeString(folder.resolve("own.txt"), "https://own.example/" + MARKUP.replace(' ', '/'));
        page.click("Upload")
                .type("File", own.toString())
                .type("Reason", "reported")
                .press(Keys.ENTER);
        page.shows("Added 1");
        page.type("File", Files.write(folder.resolve("ads.txt"), urls(30)).toString());
        page.choose("Load into", "source")
                .type("Source name", "ads")
                .press(Keys.ENTER)
                .shows("Rules 30 Skipped 0");
        browser.photograph("upload-source");

        page.click("Rules").shows("own.example/%3Cimg/src=x/onerror=alert(1)%3E", "reported", "Rules 1 to 25");
        String firstPage = page.text("tbody");
        page.click("Next").shows("Rules 26 to 31");
        assertThat(page.find("[aria-disabled=true]").getText()).isEqualTo("Next");
        assertThat(page.click("Previous").shows("Rules 1 to 25").text("tbody")).isEqualTo(firstPage);
        page.type("Pattern contains", "/2").click("Search").shows("Rules 1 to 11");
        page.type("Source", "manual").click("Search").shows("No rule matches");
        page.type("Pattern contains", "1").type("Source", "").click("Search").shows("Rules 1 to 13");
        browser.photograph("rules");

        page.click("Sources").shows("ads 30");
        assertThat(page.all("tbody button")).as("manual can't be dropped").hasSize(1);
        browser.photograph("sources");
        page.find("[aria-label='Drop ads']").click();
        page.click("Drop source").shows("Dropped ads");
        assertThat(client.stats("feeds").get("insertions").asInt()).isEqualTo(1);
        page.click("Overview").shows("Rules 1", "Today", "costs only time");
        browser.photograph("blacklist");
    }
}
