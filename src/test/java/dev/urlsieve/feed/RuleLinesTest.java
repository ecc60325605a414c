package dev.urlsieve.feed;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RuleLinesTest {
    private static final String FIRST = "first.example\n";

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            a.example. => domain a.example
            https://a.example^ => pattern https://a.example^
            ||a.example/ads^ => pattern ||a.example/ads^
            ||a.*.example^ => pattern ||a.*.example^
            http://a.example/x\tmalware => url a.example/x
            a.example ; why => domain a.example
            192.0.2.0 - 192.0.2.9 => range 192.0.2.0-192.0.2.9
            server=/a.example/# => passthru domain a.example
            a.example A 0.0.0.0 => host a.example
            local-zone: a.example. refuse => domain a.example
            local-data: "a.example. 60 IN A 127.0.0.1" => host a.example
            bücher.example => domain xn--bcher-kva.example
            a.example/dir/* => prefix a.example/dir
            http://a.example/$FILE/a,b;c##d => url a.example/$FILE/a,b;c
            hxxp[://]a[.]example/x => url a.example/x
            2001:db8::1 => host [2001:db8::1]
            192.0.2.1 # a scanner => host 192.0.2.1
            ::1 a.example#why => host a.example
            ||a.example^|$all,important => important domain a.example
            @@||a.example^$important,badfilter => cancel allow important domain a.example
            ||*.a.example^ => subdomains a.example
            address=/*.a.example/:: => subdomains a.example
            address=/.a.example/ => domain a.example
            a.example. IN 1h cname rpz-drop. ; why => host a.example
            """)
    void aLineGivesItsRule(String line, String rule) {
        ReadFeed feed = ReadFeed.of(FIRST + line);

        assertThat(feed.rules()).containsExactly("domain first.example", rule);
        assertThat(feed.errors()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            a.example#?#div:has(> a) => cosmetic
            a.example,b.example#@$#body { top: 0 } => cosmetic
            a.example#%#//scriptlet(x) => cosmetic
            a.example$$script[a] => cosmetic
            a.example/page##.ad => cosmetic
            '##.ad' => cosmetic
            .privacydatanotice. => part of a URL
            -contrib-ads.$~stylesheet => part of a URL
            a.example/ads^$script => leave out pages
            a.example/*/ads => part of a URL
            ||a.example^$important,script => leave out pages
            a.example b.example => several URLs
            http://a.example/x\thttp://b.example/ => several URLs
            a.example is down => space
            a.example,malware => table
            127.0.0.1 #a.example => no name
            zone "a.example" { type forward; }; => blocks nothing
            0.0.0.0 a.example/x => not a host name

            server=/a.example/127.0.0.1 => blocks nothing
            address=/a.example/192.0.2.1 => blocks nothing
            a.example CNAME garden.example. => redirects
            a.example A 192.0.2.1 => only CNAME
            ns.example.rpz-nsdname CNAME . => trigger
            """)
    void anUnsupportedLineIsSkippedWithItsReason(String line, String reason) {
        ReadFeed feed = ReadFeed.of(FIRST + line);

        assertThat(feed.rules()).containsExactly("domain first.example");
        assertThat(feed.skippedLines()).containsExactly(2);
        assertThat(feed.errors().get(0).reason()).contains(reason);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"## Ads", "#####", "#a.example", "! a.example##.ad", "# a.example##.ad", "ff02::1 ip6-allnodes"})
    void commentsAndThePreambleAreNoErrors(String line) {
        assertThat(ReadFeed.of(FIRST + line)).isEqualTo(ReadFeed.of(FIRST));
    }

    @Test
    void aLocalZoneThatTurnsOutToLeadSomewhereIsTakenBack() {
        assertThat(ReadFeed.of("""
                server:
                local-zone: "a.example" redirect
                local-data: "a.example A 0.0.0.0"
                local-zone: "b.example" redirect
                local-data: "b.example A 192.0.2.1"
                zone "c.example" IN {
                    type forward;
                };
                """).rules())
                .containsExactly(
                        "domain a.example",
                        "domain b.example",
                        "cancel domain b.example",
                        "domain c.example",
                        "cancel domain c.example");
    }

    @Test
    void namesInAZoneAreRelativeToIt() {
        ReadFeed feed = ReadFeed.of("""
                $ORIGIN .
                rpz.test 300 IN SOA ns.test. admin.test. (
                    2024010101 ; serial (a date)
                    3600
                    )
                    NS localhost.
                $ORIGIN rpz.test.
                a.example CNAME .
                b.example.rpz.test. CNAME .
                $ORIGIN c.example.rpz.test.
                * CNAME .
                www CNAME rpz-passthru.
                """);

        assertThat(feed.rules())
                .containsExactly(
                        "host a.example", "host b.example", "subdomains c.example", "passthru host www.c.example");
        assertThat(feed.errors()).isEmpty();
    }
}
