package dev.urlsieve.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.json.JsonMapper;

/** The ways to put URLs in an HTTP request, and to count the yeses in its reply. */
enum HttpForm {
    TEXT,
    JSON,
    /** One URL: a GET to check it, or a form to add it. */
    SINGLE,
    GATE;

    private static final Pattern YES_COUNT = Pattern.compile("\"(?:added|present)\":(\\d+|true|false)");
    private static final int LONGEST_SINGLE_REPLY = 200;

    /** @param headers each with its line end */
    String request(String filter, Work work, List<String> urls, String headers) {
        String path = "/v1/filters/" + filter + (this == GATE ? "/gate/nginx" : work == Work.ADD ? "/add" : "/check");
        String field = "url=" + URLEncoder.encode(urls.get(0), ISO_8859_1);
        return switch (this) {
            case TEXT -> post(path, headers + "Accept: text/plain\r\n", "text/plain", String.join("\n", urls) + "\n");
            case JSON ->
                post(path, headers, "application/json", JsonMapper.shared().writeValueAsString(Map.of("urls", urls)));
            case SINGLE ->
                work == Work.ADD
                        ? post(path, headers, "application/x-www-form-urlencoded", field)
                        : head("GET " + path + "?" + field, headers);
            case GATE -> head("GET " + path, headers + "X-Original-URL: " + urls.get(0) + "\r\n");
        };
    }

    int readYesCount(Wire wire, int answers) throws IOException {
        String status = wire.readLine();
        int length = -1;
        for (String header = wire.readLine(); !header.isEmpty(); header = wire.readLine()) {
            if (header.startsWith("Content-Length: ")) {
                length = Integer.parseInt(header.substring("Content-Length: ".length()));
            }
        }
        if (!status.startsWith("HTTP/1.1 200") || length < 0 || (this == TEXT && length != 2 * answers)) {
            throw new IOException("Unexpected reply: " + status);
        }
        if (this == TEXT || length == 0) {
            return length == 0 ? 0 : wire.countOnes(answers, "1\n".length(), 0);
        }
        Matcher count = YES_COUNT.matcher(wire.readStartOf(length, LONGEST_SINGLE_REPLY));
        if (!count.find()) {
            throw new IOException("A reply has no answer");
        }
        return this == JSON ? Integer.parseInt(count.group(1)) : count.group(1).equals("true") ? 1 : 0;
    }

    private static String post(String path, String headers, String type, String body) {
        return head("POST " + path, headers + "Content-Type: " + type + "\r\nContent-Length: " + body.length() + "\r\n")
                + body;
    }

    private static String head(String line, String headers) {
        return line + " HTTP/1.1\r\nHost: 127.0.0.1\r\n" + headers + "\r\n";
    }
}
