package dev.urlsieve.blacklist;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.urlsieve.blacklist.rule.AdblockRule;
import dev.urlsieve.blacklist.rule.TargetParser;
import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.Programs;
import dev.urlsieve.testing.ServiceProcess;
import dev.urlsieve.testing.TestFiles;
import dev.urlsieve.url.InvalidUrlException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Compares verdicts with @ghostery/adblocker's. -DbrowserLists=FILE,FILE takes other lists than the public data's. */
@Tag(ServiceProcess.E2E)
@Tag(TestFiles.PUBLIC_DATA)
class BrowserBlockerIT {
    /** By the rule that only it acts on. docs/rules.md explains each. */
    private static final Map<String, String> ITS_RULES = ImmutableMap.of(
            "a bare name is a domain", "\\w[\\w.-]+",
            "$domain needs a referrer", ".*[$,]domain=.*",
            "$to=name.* needs a real suffix", ".*to=[^,]*\\.\\*.*",
            "a wildcard at a host's start stays in the host", "\\|https?://\\*\\..*");

    /** By the rule that only we act on. */
    private static final Map<String, String> OUR_RULES = ImmutableMap.of(
            "it drops a rule with an option that it doesn't know",
                    ".*[$,](popup|reason|method|strict1p)\\b.*|[^/].*match-case.*|.*to=~[^|]*(\\|~[^|]*)*",
            "$to takes a public suffix", ".*[$,](to|domain)=([^,]*\\|)?([a-z]+|[a-z]{2,3}\\.[a-z]{2})([|,].*)?",
            "the scheme is ignored", "\\|https?://.*|/\\^https?:.*",
            "a name that ends in a hyphen, or has no dot, is a prefix", "\\|\\|([\\w.-]*-|[\\w-]+)(\\$.*)?",
            "AdGuard's |host^ and comments are read", "\\|\\w.*|.* #.*");

    static Stream<Path> lists() {
        String others = System.getProperty("browserLists");
        return others != null
                ? Stream.of(others.split(",")).map(Path::of)
                : Stream.of(
                                "adaway-2022.adblock.txt",
                                "brave-firstparty.browser-adblock.txt",
                                "perflyst-smarttv.adguard.txt")
                        .map(name -> TestFiles.publicData("blocklists/" + name));
    }

    @ParameterizedTest
    @MethodSource("lists")
    void everyDifferenceIsOfAKnownKind(Path list, @TempDir Path folder) throws IOException {
        List<String> lines =
                Files.readAllLines(list).stream().map(String::strip).toList();
        List<String> urls = Stream.concat(lines.stream().flatMap(NearMisses::of), realUrls())
                .distinct()
                .toList();
        Path urlFile = Files.writeString(folder.resolve("urls"), String.join("\n", urls));
        List<String> theirs = Programs.run(
                        "node", "" + TestFiles.resource("adblock/oracle.cjs"), "" + list, "" + urlFile)
                .lines()
                .toList();
        ListMultimap<String, String> linesByPattern = linesByPattern(lines);
        ListMultimap<String, String> differences = ArrayListMultimap.create();
        try (ServiceProcess service = ServiceProcess.start(folder)) {
            Client client = service.client();
            client.putSource("blacklist", "list", Files.readAllBytes(list)).expect(200);
            String ours = Lists.partition(urls, 20_000).stream()
                    .map(batch -> client.answers("blacklist", "check", batch))
                    .collect(Collectors.joining());
            assertThat(ours).contains("1");
            for (int i = 0; i < urls.size(); i++) {
                if (ours.charAt(i) != theirs.get(i).charAt(0)) {
                    JsonNode reply = client.checkOne("blacklist", urls.get(i)).json();
                    String theirRule = theirs.get(i).substring(1);
                    List<String> ourRules =
                            linesByPattern.get(reply.at("/rule/pattern").asString(""));
                    differences.put(kindOf(reply, ourRules, theirRule), urls.get(i) + " " + ourRules + " " + theirRule);
                }
            }
        }
        System.out.printf(
                "%s: %d URLs, %d differ: %s%n",
                list.getFileName(), urls.size(), differences.size(), differences.keys());
        assertThat(differences.get("unexplained")).isEmpty();
    }

    private static String kindOf(JsonNode reply, List<String> ourRules, String theirRule) {
        if (reply.has("unwrapped")) {
            return "wrappers are opened";
        }
        return Stream.concat(
                        Maps.filterValues(ITS_RULES, theirRule::matches).keySet().stream(),
                        Maps.filterValues(OUR_RULES, form -> ourRules.stream().anyMatch(rule -> rule.matches(form)))
                                .keySet()
                                .stream())
                .findFirst()
                .orElse("unexplained");
    }

    private static ListMultimap<String, String> linesByPattern(List<String> lines) {
        ListMultimap<String, String> byPattern = ArrayListMultimap.create();
        for (String line : lines) {
            try {
                byPattern.put(
                        AdblockRule.parse(StringUtils.substringBefore(line, " #"), new TargetParser(false))
                                .target()
                                .text(),
                        line);
            } catch (InvalidUrlException skipped) {
                // It decides nothing.
            }
        }
        return byPattern;
    }

    private static Stream<String> realUrls() {
        return Stream.of("nominated-seeds", "sitemaps")
                .flatMap(name -> new String(
                                TestFiles.bytes(TestFiles.publicData("urls/eot2024-" + name + ".txt")), UTF_8)
                        .lines())
                .flatMap(line -> Stream.ofNullable(NearMisses.asABrowserWritesIt(line)));
    }
}
