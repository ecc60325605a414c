package dev.urlsieve.dedup;

import com.google.common.net.InternetDomainName;
import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.filter.ValidItems;
import dev.urlsieve.url.CrawlerKeyReader;
import dev.urlsieve.url.InvalidUrlException;
import dev.urlsieve.url.KeyParts;
import dev.urlsieve.url.ParamNames;
import dev.urlsieve.url.UrlReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The hosts or domains that a batch names, each by a URL or by its name. */
public final class Sites {
    /** As in DNS. It keeps the names of all that a filter can forget within the size of a definition. */
    private static final int LONGEST_HOST = 253;

    public final List<String> names = new ArrayList<>();
    public final Answers answers;

    public Sites(UrlBatch urls, boolean areDomains) {
        CrawlerKeyReader keys = new CrawlerKeyReader(false, false, ParamNames.NONE);
        UrlReader<String> hosts = (text, from, to) -> {
            String host = KeyParts.host(keys.read(text, from, to)).toString();
            if (host.length() > LONGEST_HOST) {
                throw new InvalidUrlException("its host has over " + LONGEST_HOST + " characters");
            }
            if (areDomains
                    && InternetDomainName.isValid(host)
                    && InternetDomainName.from(host).isRegistrySuffix()) {
                throw new InvalidUrlException("it is a registry's suffix, under which lie many sites");
            }
            return host;
        };
        ValidItems items = new ValidItems(urls, hosts, names::add);
        boolean[] all = new boolean[names.size()];
        Arrays.fill(all, true);
        answers = items.answer(all);
    }
}
