package dev.urlsieve.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;
import tools.jackson.databind.JsonNode;

class ConsoleFiltersIT extends ConsoleSession {
    @Test
    void listsFiltersWithTheirFillAndError() throws IOException {
        client.create("news", "{\"expectedInsertions\": 100000}").expect(201);
        client.answers("news", "add", urls(72_000));

        page.open("").shows("blacklist", "news dedup 72,000 of 100K · 72% 39.4% 8.", "e-9 1e-6 359 kB", "seen");
        browser.photograph("list");
        page.click("news").shows("URLs 72,000", "m = 2,875,518, k = 20");
        browser.photograph("overview");
    }

    @Test
    void aFullFiltersPointIsOnItsTarget() {
        client.create("full", "{\"expectedInsertions\": 5000}").expect(201);
        client.answers("full", "add", urls(5_000));

        page.open("filters/full").shows("Target 1e-6", "Today 1e-6");
        assertThat(page.number(".today", "cx")).isEqualTo(page.number(".goal", "cx"));
        assertThat(page.number(".today", "cy")).isCloseTo(page.number(".goal", "cy"), within(0.5));
        assertThat(page.number("circle.today", "cy")).isCloseTo(endOfLine()[1], within(0.01));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "grown | {\"expectedInsertions\": 2000} | has grown to",
                "expiring | {\"expectedInsertions\": 8000, \"ttl\": \"7d\"} | five generations",
                "outgrown | {\"expectedInsertions\": 2000, \"falsePositiveRate\": 0.1} | has grown to"
            })
    void theCurveOfSeveralLayersEndsAtTheServicesOwnRate(String name, String settings, String explanation)
            throws IOException {
        client.create(name, settings).expect(201);
        client.answers(name, "add", urls(7_000));
        JsonNode stats = client.stats(name);

        page.open("filters/" + name).shows("Today", explanation, "Layers");
        assertThat(Double.parseDouble(page.text(".on-today").replace("Today ", "")))
                .isCloseTo(stats.get("theoreticalFalsePositiveRate").asDouble(), withinPercentage(1));
        assertThat(endOfLine())
                .containsExactly(new double[] {page.number(".today", "cx"), page.number(".today", "cy")}, within(0.01));
        assertThat(page.all("tbody tr")).hasSize(stats.get("layers").size());
        browser.photograph(name);
    }

    @Test
    void createsWithALiveEstimateAndDeletesOnlyOnceConfirmed() throws IOException {
        page.open("").click("New filter").shows("35.9 MB");
        page.type("Expected count", "1000000").shows("3.59 MB");
        page.type("Target error", "0.9").shows("Memory estimate", "falsePositiveRate must");
        page.type("Target error", "0.001").shows("1.8 MB");
        page.type("Name", "seen")
                .click("Create filter")
                .shows(client.create("seen", "{\"sampleSize\": 1}").detail());
        page.type("Name", "shop:v2").type("Drop parameters", "utm_*, gclid").click("Sort the query");
        browser.photograph("create");
        page.click("Create filter").shows("shop:v2", "Overview", "Expected 1,000,000", "sorted", "gclid, utm_*");

        page.click("Delete filter").shows("Delete shop:v2?");
        browser.photograph("delete");
        page.click("Cancel");
        assertThat(client.stats("shop:v2").get("falsePositiveRate").asDouble()).isEqualTo(0.001);
        page.click("Delete filter").click("Delete").shows("New filter", "seen");
        page.open("filters/shop:v2")
                .shows(client.get("/v1/filters/shop:v2/stats").expect(404).detail(), "Try again");
    }

    @Test
    void worksByKeyboardAlone() {
        page.open("").shows("seen").tabTo("New filter").press(Keys.ENTER).shows("Memory estimate");
        assertThat(page.focused()).isEqualTo("New filter");
        page.tabTo("Time to live").press("7d").tabTo("Name").press("typed");
        page.tabTo("Kind")
                .press(Keys.ARROW_DOWN)
                .tabTo("Create filter")
                .press(Keys.ENTER)
                .shows("Sources");
        page.tabTo("Add and remove").press(Keys.ENTER).shows("URL or domain");
        page.tabTo("URL or domain").press("bad.example", Keys.ENTER).shows("Added");
        page.tabTo("Check").press(Keys.ENTER).shows("Check a URL");
        page.tabTo("URL").press("www.bad.example", Keys.ENTER).shows("Blocked by a rule");
        assertThat(page.text(".card [aria-live]")).startsWith("Blocked");

        page.tabTo("Delete filter").press(Keys.ENTER).shows("Delete typed?");
        assertThat(page.focused()).isEqualTo("Cancel");
        assertThat(page.press(Keys.ESCAPE).focused()).isEqualTo("Delete filter");
        page.press(Keys.ENTER).tabTo("Delete").press(Keys.ENTER).shows("New filter");
        client.get("/v1/filters/typed/stats").expect(404);
    }

    @Test
    void aLateReplyNeverReplacesANewerOne() {
        page.open("filters/seen/check").type("URL", "https://example.com/older");
        browser.holdNextCall();
        page.press(Keys.ENTER).shows("Working…");
        page.type("URL", "https://example.com/newer").press(Keys.ENTER).shows("Read as", "/newer");
        browser.releaseCall();
        assertThat(page.text("main")).contains("/newer").doesNotContain("/older");
    }

    @Test
    void aLateReplyNeverLeadsAwayFromANewerView() {
        page.open("new")
                .shows("35.9 MB")
                .type("Name", "late")
                .type("Expected count", "1000")
                .shows("3.6 kB");
        browser.holdNextCall();
        page.click("Create filter").click("Cluster").shows("This is a single node.");
        browser.releaseCall();
        client.stats("late");
        assertThat(browser.driver.getCurrentUrl()).endsWith("#/cluster");
    }

    private double[] endOfLine() {
        String[] numbers =
                page.find("polyline.filled").getDomAttribute("points").split("[ ,]", -1);
        return new double[] {
            Double.parseDouble(numbers[numbers.length - 2]), Double.parseDouble(numbers[numbers.length - 1])
        };
    }
}
