package dev.urlsieve;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.urlsieve.testing.Archives;
import dev.urlsieve.testing.JarCommands;
import dev.urlsieve.testing.LocalSite;
import dev.urlsieve.testing.ProxyProcess;
import dev.urlsieve.testing.RawRequest;
import dev.urlsieve.testing.ServiceProcess;
import dev.urlsieve.testing.SmallLimits;
import dev.urlsieve.testing.SquidProcess;
import dev.urlsieve.testing.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * An office's day, by the command line, on published lists. With -Dut1=FILE it loads UT1's whole archive, and otherwise
 * one that it makes of the category in the public data.
 */
@Tag(ServiceProcess.E2E)
@Tag(TestFiles.PUBLIC_DATA)
class OrganisationIT {
    /** Each is in one list only: UT1's games, AdAway, and the list for smart TVs. */
    private static final List<String> PAGES =
            List.of("bluebizness.net/jeux", "adj.st/", "facemap.foldlife.net", "site.example/");

    @TempDir
    Path folder;

    @TempDir
    Path staffFolder;

    @TempDir
    Path pupilsFolder;

    @Test
    void twoPoliciesAMonitoredFeedAndARollback() throws Exception {
        String[] options = {
            "--urlsieve.keys.read=read-secret",
            "--urlsieve.keys.named.it.key=admin-secret",
            "--urlsieve.keys.named.it.role=admin",
            "--" + SmallLimits.OWN_SITES
        };
        try (LocalSite publisher = new LocalSite();
                LocalSite site = new LocalSite()) {
            site.answer(LocalSite.page("welcome"));
            publisher.answer(LocalSite.page(TestFiles.bytes(TestFiles.publicData("blocklists/adaway-2022.hosts.txt"))));
            try (ServiceProcess service = ServiceProcess.start(folder, options)) {
                JarCommands jar = commandsFor(service);
                jar.run("import", "blacklist", archive().toString(), "--source=ut1", "--members=*")
                        .expect(0);
                jar.run(
                                "subscribe",
                                "blacklist",
                                "adaway",
                                publisher.url("/hosts?token=hush"),
                                "--set=category=adverts",
                                "--set=interval=1s")
                        .expect(0);
                String tv = TestFiles.publicData("blocklists/perflyst-smarttv.adguard.txt")
                        .toString();
                assertThat(jar.run("import", "blacklist", tv, "--source=tv", "--dry-run")
                                .expect(0)
                                .out())
                        .contains("Nothing was changed", "dropped 0");
                jar.run("import", "blacklist", tv, "--source=tv", "--mode=monitor")
                        .expect(0);
                jar.run("policy", "blacklist", "staff", "--categories=adverts", "--sources=tv")
                        .expect(0);
                jar.run("policy", "blacklist", "pupils", "--categories=games").expect(0);

                assertThat(throughProxies(service, site, "staff", staffFolder))
                        .containsExactly("200 403 200 200", "200 403 200 200");
                assertThat(throughProxies(service, site, "pupils", pupilsFolder))
                        .containsExactly("403 200 200 200", "403 200 200 200");
                assertThat(jar.run("sources", "blacklist").expect(0).out())
                        .containsPattern("tv: \\d+ rules, 2 hits, monitor");
                assertThat(jar.run("hits", "blacklist", "--monitored").expect(0).out())
                        .contains(PAGES.get(2));
                assertThat(jar.pipe("Play at " + PAGES.get(0) + ".", "scan", "blacklist@pupils")
                                .expect(0)
                                .out())
                        .contains("in games");

                publisher.answer(
                        LocalSite.page(Files.readString(TestFiles.publicData("blocklists/adaway-2022.hosts.txt"))
                                + "\n0.0.0.0 site.example\n"));
                await().atMost(Duration.ofMinutes(1)).until(() -> isOwnSiteBlocked(service));
                assertThat(jar.run("check", "blacklist@staff", "site.example", "--explain")
                                .expect(0)
                                .out())
                        .contains("from adaway in adverts");
                assertThat(jar.run("rollback", "blacklist", "adaway").expect(0).out())
                        .contains("paused");
            }
            try (ServiceProcess service = ServiceProcess.start(folder, options)) {
                JarCommands jar = commandsFor(service);
                await().during(Duration.ofSeconds(3)).until(() -> !isOwnSiteBlocked(service));
                jar.run("check", "blacklist@staff", PAGES.get(1)).expect(0);

                jar.run("resume", "blacklist", "adaway").expect(0);
                await().atMost(Duration.ofMinutes(1)).until(() -> isOwnSiteBlocked(service));
                jar.run("pause", "blacklist", "adaway").expect(0);
                jar.run("refresh", "blacklist", "adaway").expect(2);
                jar.run("unsubscribe", "blacklist", "adaway").expect(0);
                jar.run("drop", "blacklist", "adaway").expect(0);
                jar.pipe(jar.run("export", "blacklist", "--source=tv").expect(0).out(), "import", "blacklist")
                        .expect(0);
                assertThat(jar.run("rules", "blacklist", PAGES.get(2), "--newest")
                                .expect(0)
                                .out())
                        .contains("from manual; added by it at ");
                assertThat(Files.readString(folder.resolve("data/audit.log")) + service.log())
                        .contains("\"key\":\"(schedule)\"", "subscription.put", "source.pause", "subscription.delete")
                        .doesNotContain("hush");
            }
        }
    }

    private JarCommands commandsFor(ServiceProcess service) {
        return new JarCommands(folder, "127.0.0.1:" + service.port(), "admin-secret");
    }

    private Path archive() throws IOException {
        if (System.getProperty("ut1") != null) {
            return Path.of(System.getProperty("ut1"));
        }
        String games = Files.readString(TestFiles.publicData("blocklists/ut1-games.urls.txt"), ISO_8859_1);
        byte[] tar = Archives.tar("blacklists/games/urls", games, "blacklists/other/domains", "site.invalid\n");
        return Files.write(folder.resolve("blacklists.tar.gz"), TestFiles.gzip(tar));
    }

    private static boolean isOwnSiteBlocked(ServiceProcess service) {
        return service.client()
                .with("X-API-Key", "read-secret")
                .answers("blacklist@staff", "check", List.of("site.example"))
                .equals("1");
    }

    /** Both proxies take every listed name to this test's own site. */
    private static List<String> throughProxies(ServiceProcess service, LocalSite site, String policy, Path folder)
            throws IOException {
        String filter = "blacklist@" + policy;
        String hosts = PAGES.stream()
                .map(page -> StringUtils.substringBefore(page, '/'))
                .collect(Collectors.joining(" "));
        UnaryOperator<String> edit = text -> text.replace("/blacklist/", "/" + filter + "/")
                .replace("server_name site.example", "server_name " + hosts);
        Path nginxFolder = Files.createDirectory(folder.resolve("nginx"));
        try (ProxyProcess nginx =
                        new ProxyProcess("nginx", nginxFolder, service.port(), site.port(), "read-secret", edit);
                SquidProcess squid = new SquidProcess(folder, service.port(), filter, hosts)) {
            nginx.awaitRoutes();
            await().atMost(Duration.ofMinutes(1))
                    .ignoreExceptions()
                    .until(() -> status(squid.port, site, "site.example/").equals("200"));
            return Stream.of(nginx.port(), squid.port)
                    .map(port -> PAGES.stream()
                            .map(page -> Uncheck.get(() -> status(port, site, page)))
                            .collect(Collectors.joining(" ")))
                    .toList();
        }
    }

    private static String status(int proxyPort, LocalSite site, String page) throws IOException {
        String host = StringUtils.substringBefore(page, '/') + ":" + site.port();
        try (RawRequest request = new RawRequest(
                proxyPort, "GET http://" + host + "/" + StringUtils.substringAfter(page, '/'), "Host: " + host)) {
            return request.statusLine().substring("HTTP/1.1 ".length());
        }
    }
}
