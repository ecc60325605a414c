package dev.urlsieve.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.urlsieve.testing.ClusterProcesses;
import dev.urlsieve.testing.Member;
import dev.urlsieve.testing.ServiceProcess;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Tag(ServiceProcess.E2E)
class ConsoleRingIT {
    @Test
    void drawsEachMembersShareAndWhoIsDown() throws IOException {
        try (ClusterProcesses cluster = new ClusterProcesses("console", List.of());
                Chromium browser = new Chromium()) {
            cluster.start();
            Member serving = cluster.member(0);
            Page page = new Page(browser.driver, serving.client().port());

            page.open("cluster").shows("Settled", "3 of 3", serving.address(), "this one", serving.id());
            JsonNode members = serving.view().get("members");
            assertThat(page.all(".arc")).hasSize(3);
            for (int i = 0; i < 3; i++) {
                String dashes = page.all(".arc").get(i).getDomAttribute("stroke-dasharray");
                assertThat(Double.parseDouble(dashes.split(" ", 2)[0]))
                        .isCloseTo(members.get(i).get("share").asDouble(), within(0.007));
            }
            browser.photograph("ring");

            serving.client().delete("seen").expect(204);
            serving.client().delete("blacklist").expect(204);
            page.click("Filters")
                    .shows("There are no filters yet.")
                    .click("Cluster")
                    .shows("3 of 3");

            Member lost = cluster.member(2);
            lost.kill();
            ClusterProcesses.EVENTUALLY.until(
                    () -> serving.isReady() && !serving.addressesSeen(false).isEmpty());
            page.click("Refresh").shows("2 of 3", lost.address(), "down 0%");
            assertThat(page.all(".arc")).hasSize(2);
            browser.photograph("ring-down");
            assertThat(browser.errors()).isEmpty();

            cluster.killAll();
            page.click("Refresh").shows("The service didn't answer", "Try again");
        }
    }
}
