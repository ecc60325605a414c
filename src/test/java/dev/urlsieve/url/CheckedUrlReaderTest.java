package dev.urlsieve.url;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import dev.urlsieve.testing.Batches;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckedUrlReaderTest {
    private final CheckedUrlReader reader = new CheckedUrlReader();

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            https://www.google.co.uk/url?sa=t&url=https%3A%2F%2Fa.example%2F%3Fx%3D1%26y&usg=1 => http://a.example/?x=1&y
            https://google.com//%75rl?%71=http://a.example/x => http://a.example/x
            https://www.google.com/amp/s/a.example/x => http://a.example/x
            https://a-example.cdn.ampproject.org/c/s/a.example/x => http://a.example/x
            https://my--site-example.translate.goog/x?_x_tr_sl=en => http://my-site.example/x?_x_tr_sl=en
            https://nam02.safelinks.protection.outlook.com/ap/b-1/?url=https%3A%2F%2Fa.example%2F => http://a.example/
            https://urldefense.proofpoint.com/v2/url?u=https-3A__my-2Dsite.example_x&d=1 => http://my-site.example/x
            https://urldefense.com/v3/__https://a.example/x*y**Az__;K0BA!!abc$ => http://a.example/x+y@@z
            https://l.facebook.com/l.php?u=https%3A%2F%2Fa.example%2F&h=1 => http://a.example/
            https://www.youtube.com/redirect?event=x&q=a.example => http://a.example/
            https://web.archive.org/web/20260101000000id_/https://a.example/x?y => http://a.example/x?y
            https://web.archive.org/web/2026/https://www.google.com/url?q=http://a.example/ => http://a.example/
            https://www.google.com/url?q=http://a.example/%20http://b.example/ => http://a.example/%20http:/b.example/
            """)
    void findsTheInnermostUrl(String wrapper, String inner) throws InvalidUrlException {
        read(wrapper);
        assertThat(Iterables.getLast(reader.others()).url()).hasToString(inner);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://www.google.com/search?q=https://a.example/",
                "https://www.google.com/url?q=cats",
                "https://google.example.com/url?q=https://a.example/",
                "https://notyoutube.com/redirect?q=https://a.example/",
                "https://translate.goog.example/"
            })
    void leavesOtherUrlsAlone(String url) throws InvalidUrlException {
        read(url);
        assertThat(reader.others()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hxxps://a[.]example/x.y",
                "a(dot)example/x.y",
                " <https://a.example/x.y> ",
                "hXXp[://]a{.}example[/]x[.]y",
                "(https://a[DOT]example/x.y)",
                "https://a.example/x[.]y"
            })
    void readsADefangedSpelling(String url) throws InvalidUrlException {
        assertThat(read(url)).hasToString("http://a.example/x.y");
    }

    @Test
    void alsoGivesWhereABrowserWouldGoWithIt() throws InvalidUrlException {

        assertThat(read("http://a.example/bad/[.][.]/ok")).hasToString("http://a.example/ok");
        assertThat(reader.others())
                .singleElement()
                .matches(it -> it.url().toString().equals("http://a.example/bad/[.][.]/ok"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "http://a.example/ http://b.example/",
                "a.example/x\nwww.b.example",
                "a.example\nb.example",
                "a.example/x b.example/y",
                "http://a.example/x\nb.example",
                "http://a.example/\u00A0http://b.example/"
            })
    void refusesSeveralUrlsRunTogether(String urls) {
        assertThatThrownBy(() -> read(urls)).hasMessageContaining("several URLs");
    }

    @Test
    void refusesWrappersNestedPastTheLimit() {
        String url = "https://web.archive.org/web/2026/".repeat(CheckedUrlReader.MAX_OTHERS + 1) + "https://a.example/";
        assertThatThrownBy(() -> read(url)).hasMessageContaining("wraps more than");
    }

    private CanonicalUrl read(String url) throws InvalidUrlException {
        return Batches.of(url).read(0, reader);
    }
}
