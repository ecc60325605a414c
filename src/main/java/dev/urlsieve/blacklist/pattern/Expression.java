package dev.urlsieve.blacklist.pattern;

import java.util.List;

/** A glob or a regular expression. Like every rule, it ignores the scheme: it is tried with both http and https. */
interface Expression {
    boolean matches(UrlText url);

    /** Each of these lists has a text that every matching URL holds, in some letter case. */
    List<List<String>> literals();

    long memoryBytes();
}
