package dev.urlsieve.blacklist;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.urlsieve.blacklist.rule.AdblockRule;
import dev.urlsieve.blacklist.rule.Mode;
import dev.urlsieve.blacklist.rule.TargetParser;
import dev.urlsieve.blacklist.source.Loading;
import dev.urlsieve.storage.TestStore;
import dev.urlsieve.testing.Batches;
import dev.urlsieve.url.InvalidUrlException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a rule blocks, on a blacklist of that rule alone. */
class AdblockRuleTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            ||a.example/Kit/ => https://x.a.example:8443/kit/1 => https://xa.example/kit/
            ||a.example/kit^ => http://a.example/%6Bit?x => http://a.example/kits
            ||a.example/a%2Cb => http://a.example/a%2Cb => http://a.example/a
            ||a.example/a//b => http://a.example/a//b => http://a.example/a/c
            ||a.example/é^ => http://a.example/%C3%A9 => http://a.example/e
            ||bücher.example/x => http://BÜCHER.example/x => http://bucher.example/x
            ||a.example:8080^ => http://a.example:8080/x => http://a.example/x
            192.0.2.0/24 => http://192.0.2.4/ => http://192.0.3.0/24
            ||t.co => http://t.co/x => http://t.com/x
            ||login-$doc => http://www.login-bank.example/ => http://a.example/login-1
            |https://a.example/x| => http://a.example/x => http://a.example/x/y
            &srv=1#$doc => http://a.example/?a&srv=1#top => http://a.example/?a&srv=1
            /Ad/*$match-case => http://a.example/Ad/1 => http://a.example/ad/1
            /^https:\\/\\/a[0-9]\\./$doc,to=biz|~ok.biz => http://a1.x.biz/ => https://a1.ok.biz/
            /\\/(?=[a-z]*\\d)\\w{4}$/$all,reason="a, b" => http://a.example/ab1c => http://a.example/abcd
            /kit\\/(?!ok)\\w/ => http://a.example/kit/bad => http://a.example/kit/ok
            *$doc,to=bad.* => http://www.bad.co.uk/ => http://bad.good.com/
            /pay/*$all,domain=a.example => http://a.example/pay/1 => http://b.example/pay/1
            /pay/*$~script,~third-party,denyallow=b.example => http://a.example/pay/1 => http://b.example/pay/1
            ||a.example/$file/x.exe => http://a.example/$FILE/x.exe => http://a.example/
            ||a.example^$dnsrewrite=ad-block.dns.example => http://x.a.example/ => http://b.example/
            """)
    void blocksOneUrlAndNotItsNearMiss(String line, String blocked, String passed, @TempDir Path root)
            throws Exception {
        AdblockRule rule = parse(line);
        try (TestStore test = new TestStore(root)) {
            RuleSet blacklist = (RuleSet) test.create("b", "{'kind': 'blacklist', 'expectedInsertions': 10}");
            blacklist
                    .sources()
                    .replace("list", sink -> sink.add(rule.target(), rule.tier()), Loading.upload(null, Mode.ENFORCE));
            assertThat(Batches.symbols(blacklist.check(Batches.of(blocked, passed))))
                    .isEqualTo("10");
        }
        byte[] text = rule.target().text().getBytes(UTF_8);
        assertThat(new TargetParser(false)
                        .parse(text, 0, text.length, rule.target().scope()))
                .isEqualTo(rule.target());
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            ||a.example^$script,image => leave out pages
            ||a.example^$popup => leave out pages
            ||a.example^$~document => leave out pages
            ||a.example^$doc,method=post => leave out pages
            ||a.example^$third-party => referring
            /ads/*$domain=a.example => referring
            ||a.example^$removeparam=x => $removeparam
            @@||a.example^$generichide => $generichide
            ||a.example^$dnsrewrite=192.0.2.1 => blocks nothing
            ||a.example^$dnsrewrite=NOERROR;CNAME;safe.example => blocks nothing
            |wss://a.example^ => scheme
            |https:// => every URL
            *$doc => every URL
            /./ => every URL
            ||com^ => force
            """)
    void aRuleThatCannotApplySaysWhy(String line, String reason) {
        assertThatThrownBy(() -> parse(line)).hasMessageContaining(reason);
    }

    private static AdblockRule parse(String line) throws InvalidUrlException {
        return AdblockRule.parse(new String(line.getBytes(UTF_8), ISO_8859_1), new TargetParser(false));
    }
}
