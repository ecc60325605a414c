package dev.urlsieve.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.urlsieve.filter.Refusal;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinksTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '¶', textBlock = """
            Go to https://a.example/x. => https://a.example/x
            (see http://a.example/wiki/A_(b)), or [http://b.example] => http://a.example/wiki/A_(b) http://b.example
            <http://a.example/x>; "www.b.example/y", 'c.example'! => http://a.example/x http://www.b.example/y http://c.example
            [http://a.example](https://b.example/y "title") ![](//c.example/i.png) => http://a.example https://b.example/y http://c.example/i.png
            **http://a.example/x**, _b.example_ and ~~c.example/z~~. => http://a.example/x http://b.example http://c.example/z
            |http://a.example|b.example/y| => http://a.example http://b.example/y
            https://a.example/x[click](https://b.example) => https://a.example/x https://b.example
            [url=http://a.example/x]here[/url] => http://a.example/x
            [x](http://a&#46;example/?a=1&amp;b=2&copy=3) b\\.example => http://a.example/?a=1&b=2&copy=3 http://b.example
            Clickhttps://a.example 1.http://b.example see.it.HTTP://C.example => https://a.example http://b.example HTTP://C.example
            http://a.example/x,http://b.example/y;https://c.example => http://a.example/x http://b.example/y https://c.example
            http://a.example's page, http://b.example,then http://c.example[1] => http://a.example http://b.example http://c.example
            “http://a.example/x” «b.example» http://c.example/z… => http://a.example/x http://b.example http://c.example/z
            请看http://a.example/x。还有b.example吧 http://c.exampleです => http://a.example/x http://b.example http://c.example
            http://bücher.example/ä and пример.рф => http://bücher.example/ä http://пример.рф
            http://ann:pw@a.example:8080/x http://[2001:db8::1]/y => http://ann:pw@a.example:8080/x http://[2001:db8::1]/y
            shop.example.co.za:8443?x=1, bbc.co.uk and 192.0.2.1/login => http://shop.example.co.za:8443?x=1 http://bbc.co.uk http://192.0.2.1/login
            hxxps://a[.]example/x was reported => hxxps://a[.]example/x
            Again a.example, and again a.example...b.example => http://a.example http://b.example
            """)
    void inTextAndMarkdown(String text, String urls) {
        assertThat(found(text, false)).containsExactly(urls.split(" ", -1));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '¶', textBlock = """
            <A HREF=" ht&#9;tps://a&period;example/x y">b.example</A> => https://a.example/x%20y http://b.example
            <a href=//a.example><a href='\\\\b.example'><a href=http:c.example> => http://a.example http:\\\\b.example http:c.example
            <img src=http://a.example/i srcset="http://b.example/j 2x"><form action=http://c.example> => http://a.example/i http://b.example/j http://c.example
            <meta http-equiv=refresh content="0;url=http://a.example/x"> => http://a.example/x
            <p style="background:url('http://a.example/i')"><script>go("http://b.example");x.com=1</script> => http://a.example/i http://b.example
            <meta content="0;url=//a.example"><img srcset="//b.example/i 2x"> => http://a.example http://b.example/i
            <base href=http://a.example/d/><a href=../x> => http://a.example/d/ http://a.example/x
            <td>a<b>.example</b></td><p>b.example<br>c.example<div>d&#x2e;example</div> => http://a.example http://b.example http://c.example http://d.example
            <!--[if mso]><v:rect xmlns:v="http://n.example" href="http://a.example/?a&amp;b"><![endif]--> => http://a.example/?a&b
            <html xmlns="http://n.example"><a href=mailto:ann@n.example><a href=#top><a href=/x><a href="javascript:go('http://a.example')"> => http://a.example
            <table><tr><td>a.example</td><td>b.example</td></table><ul><li>c.example<li>d.example</ul> => http://a.example http://b.example http://c.example http://d.example
            """)
    void inHtml(String html, String urls) {
        assertThat(found(html, true)).containsExactly(urls.split(" ", -1));
    }

    @Test
    void htmlThatWouldHideALinkOrGrowWithoutBoundIsRefused() {
        String attributes = IntStream.range(0, 511).mapToObj(i -> " a" + i).collect(Collectors.joining());
        for (String html : List.of(
                "<a" + attributes + " b href=http://a.example>",
                "<p><b" + attributes + ">" + "<p>x".repeat(5000),
                "<base href=http://a.example/" + "x".repeat(20_000) + "/>"
                        + IntStream.range(0, 100)
                                .mapToObj(i -> "<a href=/" + i + ">")
                                .collect(Collectors.joining()))) {
            assertThatThrownBy(() -> found(html, true)).isInstanceOf(Refusal.class);
        }
    }

    @Test
    void aLinkBetweenSpacesIsFoundInAnyText() {
        Random random = new Random(1);
        List<String> pieces = List.of(
                "http://", "www.", "a", "com", ".", "..", "/", "\\", "_", "-", "*", "(", ")", "[", "]", "[.]", "@", ":",
                "80", "&amp;", "&#", "é", "。", "あ", "😀", ",", "|", "?", "#", "%", "Com", "\n");
        Supplier<String> noise = () -> random.ints(random.nextInt(12), 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(Collectors.joining());
        for (int i = 0; i < 5_000; i++) {
            String text = noise.get() + " https://x.example/y " + noise.get();
            assertThat(found(text, i % 2 == 0)).as(text).contains("https://x.example/y");
        }
    }

    private static List<String> found(String text, boolean isHtml) {
        return Links.in(text, isHtml, bytes -> {}).stream()
                .filter(link -> !link.isGuess())
                .map(Link::url)
                .toList();
    }
}
