package dev.urlsieve.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.awaitility.core.ConditionFactory;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.NoSuchElementException;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;

/** The console as its user sees it: controls are found by their labels. */
record Page(ChromeDriver driver, int port) {
    static final ConditionFactory SOON = await().atMost(Duration.ofSeconds(30))
            .pollInSameThread()
            .pollDelay(Duration.ZERO)
            .pollInterval(Duration.ofMillis(50))
            .ignoreExceptionsMatching(
                    it -> it instanceof NoSuchElementException || it instanceof StaleElementReferenceException);

    private static final int MOST_TAB_STOPS = 40;

    Page open(String route) {
        driver.get("about:blank");
        driver.get("http://127.0.0.1:" + port + "/#/" + route);
        return this;
    }

    Page type(String label, String text) {
        WebElement field = field(label);
        field.clear();
        field.sendKeys(text);
        return this;
    }

    Page choose(String label, String value) {
        field(label).findElement(By.cssSelector("[value='" + value + "']")).click();
        return this;
    }

    Page click(String text) {
        find(By.xpath("(//a|//button|//label)[normalize-space()='" + text + "']"))
                .click();
        return this;
    }

    /** Waits for these, in this order, with any run of white space as one space. */
    Page shows(String... texts) {
        SOON.untilAsserted(() -> assertThat(text("body")).containsSubsequence(texts));
        return this;
    }

    Page press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
        return this;
    }

    /** Presses Tab until the focus is on what a screen reader would call {@code name}. */
    Page tabTo(String name) {
        for (int i = 0; i < MOST_TAB_STOPS && !focused().equals(name); i++) {
            press(Keys.TAB);
        }
        assertThat(focused()).isEqualTo(name);
        return this;
    }

    String focused() {
        return driver.switchTo().activeElement().getAccessibleName();
    }

    String text(String selector) {
        return find(selector).getText().replaceAll("\\s+", " ");
    }

    double number(String selector, String attribute) {
        return Double.parseDouble(find(selector).getDomAttribute(attribute));
    }

    WebElement find(String selector) {
        return find(By.cssSelector(selector));
    }

    List<WebElement> all(String selector) {
        return driver.findElements(By.cssSelector(selector));
    }

    private WebElement field(String label) {
        return find(By.xpath("//*[@id=//label[.='" + label + "']/@for]"));
    }

    private WebElement find(By by) {
        return SOON.until(() -> driver.findElement(by), Objects::nonNull);
    }
}
