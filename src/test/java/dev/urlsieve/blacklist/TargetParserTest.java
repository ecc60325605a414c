package dev.urlsieve.blacklist;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.urlsieve.blacklist.rule.Scope;
import dev.urlsieve.blacklist.rule.Target;
import dev.urlsieve.blacklist.rule.TargetParser;
import dev.urlsieve.url.InvalidUrlException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TargetParserTest {
    @ParameterizedTest
    @CsvSource({
        "https://A.example, , PREFIX, a.example/",
        "https://a.example/#/phish, , URL, http://a.example/",
        "https://a.example/, URL, URL, http://a.example/",
        "https://www.www.a.example/dir/*, , PREFIX, a.example/dir/",
        "https://www.example/x, , URL, http://www.example/x",
        "http://www.a.example/x/?b&&a=1&b, , URL, http://a.example/x?a=1&b",
        "www.a.example, HOST, HOST, www.a.example",
        "192.0.2.77/255.255.255.0, , RANGE, 192.0.2.0/24",
        "192.0.2.0 - 192.0.2.255, , RANGE, 192.0.2.0/24",
        "192[.]0.2.1-192.0.2.9, , RANGE, 192.0.2.1-192.0.2.9",
        "224.0.0.0/3, DOMAIN, RANGE, 224.0.0.0/3",
        "2001:DB8::/32, , RANGE, 2001:db8::/32",
        "192.0.2.1/80, , PREFIX, 192.0.2.1/80/",
        "192.0.2.0/24, PREFIX, PREFIX, 192.0.2.0/24/",
        "||A.example/X^$all, , PATTERN, ||a.example/x^",
        "^Ad\\D, REGEX, REGEX, ^Ad\\D",
        "hxxps[:]//a[.]example/x?y#z, , URL, http://a.example/x?y",
        "a.example/open?id=7, , URL, http://a.example/open?id=7",
        "a.example/dir, , PREFIX, a.example/dir/",
        "a.example/dir/*, , PREFIX, a.example/dir/",
        "a.example/, , PREFIX, a.example/",
        "a.example:8080, , DOMAIN, a.example",
        ".a.example, , DOMAIN, a.example",
        "*.A.example., , DOMAIN, a.example",
        "https://*.a.example/*, , DOMAIN, a.example",
        "_x.a.example, , DOMAIN, _x.a.example",
        "github.io, , DOMAIN, github.io",
        "192.0.2.1, , HOST, 192.0.2.1",
        "2001:DB8::0:1, , HOST, [2001:db8::1]",
        "::ffff:192.0.2.1, DOMAIN, HOST, 192.0.2.1",
        "https://a.example/x, HOST, HOST, a.example",
        "co.uk, HOST, HOST, co.uk",
        "*.a.example, SUBDOMAINS, SUBDOMAINS, a.example"
    })
    void readsAnEntryAndItsOwnText(String entry, Scope asked, Scope scope, String text) throws InvalidUrlException {
        Target target = parse(entry, asked, false);

        assertThat(target.scope()).isEqualTo(scope);
        assertThat(target.text()).isEqualTo(text);
        assertThat(parse(text, scope, false)).isEqualTo(target);
    }

    @ParameterizedTest
    @CsvSource({
        "com, force",
        "192.0.0.0/2, force",
        "1.5, four",
        "||co.uk, force",
        "||com$doc, force",
        "2000::/15, force",
        "192.0.2.1/12, range or a folder",
        "192.0.2.9-192.0.2.1, later address",
        "a.example/x http://b.example/, several URLs",
        "'a.example,malware', table",
        "co.uk, force",
        "*.com, force",
        "k12.ca.us, force",
        "a.*.example, wildcard",
        "*.a.example/x, path"
    })
    void refusesWhatIsTooWideOrUnclear(String entry, String reason) {
        assertThatThrownBy(() -> parse(entry, null, false)).hasMessageContaining(reason);
    }

    @Test
    void forceAllowsASuffixButNeverNoHost() throws InvalidUrlException {
        assertThat(parse("zip", null, true)).isEqualTo(new Target(Scope.DOMAIN, "zip"));
        for (String entry : new String[] {"", ".", "*", "*.", "/", "/ads/", "://", "http://", "http://./"}) {
            assertThatThrownBy(() -> parse(entry, null, true), entry).isInstanceOf(InvalidUrlException.class);
        }
    }

    private static Target parse(String entry, Scope scope, boolean force) throws InvalidUrlException {
        byte[] text = entry.getBytes(UTF_8);
        return new TargetParser(force).parse(text, 0, text.length, scope);
    }
}
