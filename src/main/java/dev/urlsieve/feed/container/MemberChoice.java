package dev.urlsieve.feed.container;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.urlsieve.filter.Fields;
import dev.urlsieve.filter.Refusal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOCase;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Decides which of an archive's files to read, once it has been offered the name of each. */
final class MemberChoice {
    /** The files of one category in squidGuard's layout. */
    private static final Set<String> CATEGORY_FILES = Set.of("domains", "urls", "expressions");

    private static final Pattern NO_LIST = Pattern.compile(
            "(?i)(^|/)(__MACOSX/|\\.|(readme|licen[cs]e|copying|notice"
                    + "|copyright|changelog|(global_)?usage|(md5|sha\\d*)sums?)(\\.\\w+)?$)|\\.(md|pdf|html?|md5|sha\\d*|asc|sig)$");
    private static final Set<String> IN_WORKBOOK = Set.of("[Content_Types].xml", "mimetype");
    private static final int MOST_NAMED = 20;
    private static final int MAX_GLOBS = 1_000;
    private static final Pattern BRACES = Pattern.compile("\\{([^{}]*)\\}");

    private final @Nullable List<String> globs;
    private final SortedSet<String> lists = new TreeSet<>();
    private final Set<String> matched = new HashSet<>();

    MemberChoice(@Nullable String glob) {
        globs = glob == null ? null : expand(glob);
    }

    /** Says whether it may be chosen. */
    boolean offer(String name) {
        if (IN_WORKBOOK.contains(name)) {
            throw Refusal.invalid("The file is a workbook or a document. Save it as CSV.");
        }
        boolean isList = !NO_LIST.matcher(name).find();
        if (isList) {
            lists.add(name);
        }
        // A file that is no list by its name is taken only if it is asked for by that name.
        boolean isWanted = globs == null
                ? isList
                : globs.stream().anyMatch(glob -> isList ? matches(glob, name) : ("/" + name).endsWith("/" + glob));
        if (isWanted) {
            matched.add(name);
        }
        return isWanted;
    }

    Set<String> chosen() {
        if (lists.isEmpty() && matched.isEmpty()) {
            throw Refusal.invalid("The archive holds no list.");
        }
        if (matched.isEmpty()) {
            throw Refusal.invalid("members matches no list in the archive, which holds " + names() + ".");
        }
        if (globs != null || lists.size() == 1) {
            return matched;
        }
        Set<String> folders = lists.stream().map(FilenameUtils::getPath).collect(Collectors.toSet());
        if (folders.size() == 1 && lists.stream().allMatch(MemberChoice::isOfCategory)) {
            return matched;
        }
        throw Refusal.invalid("The archive holds several lists: " + names()
                + ". Choose with members=GLOB. With members=* all are read, and each folder is a category.");
    }

    private static boolean isOfCategory(String name) {
        String file = FilenameUtils.getBaseName(name);
        return CATEGORY_FILES.contains(file) || file.equals("very_restrictive_expression");
    }

    /** A category stands for its files, so that more of a large archive can be named. */
    private String names() {
        boolean hasCategories = lists.size() > MOST_NAMED;
        List<String> names = lists.stream()
                .map(name -> hasCategories && isOfCategory(name) ? FilenameUtils.getPath(name) + "*" : name)
                .distinct()
                .map(Refusal::excerpt)
                .toList();
        int more = names.size() - MOST_NAMED * 5;
        return String.join(", ", Iterables.limit(names, MOST_NAMED * 5)) + (more > 0 ? " and " + more + " more" : "");
    }

    /** The glob may leave out leading folders, and one that names a folder takes all in it. */
    private static boolean matches(String glob, String name) {
        String path = "*/" + StringUtils.strip(glob.replaceFirst("^\\./", "").replaceAll("\\*+", "*"), "/");
        return FilenameUtils.wildcardMatch("/" + name, path, IOCase.SENSITIVE)
                || FilenameUtils.wildcardMatch("/" + name, path + "/*", IOCase.SENSITIVE);
    }

    /** Writes out each {a,b}. */
    private static List<String> expand(String glob) {
        Fields.between("The length of members", glob.length(), 1, MAX_GLOBS);
        List<String> done = new ArrayList<>();
        Deque<String> open = new ArrayDeque<>(List.of(glob));
        while (!open.isEmpty()) {
            String next = open.pop();
            Matcher braces = BRACES.matcher(next);
            if (braces.find()) {
                for (String choice : Splitter.on(',').split(braces.group(1))) {
                    open.push(next.substring(0, braces.start()) + choice + next.substring(braces.end()));
                }
            } else {
                done.add(next);
            }
            Fields.between("The number of choices in members", done.size() + open.size(), 1, MAX_GLOBS);
        }
        return done;
    }
}
