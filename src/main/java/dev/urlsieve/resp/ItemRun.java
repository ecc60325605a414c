package dev.urlsieve.resp;

import dev.urlsieve.config.Limits;
import dev.urlsieve.engine.SeenSet;
import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.UrlBatch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Pipelined adds, or checks, on one filter: their items as one batch, and its answers as their replies. */
final class ItemRun implements Reply {
    private static final int FIRST_ITEM = 2;

    final UrlBatch items;

    private final List<Command> commands;
    private final int firstItem;
    private Answers answers = new Answers(0);
    private @Nullable ErrorReply refusal;
    private @Nullable ItemRun earlierAdd;

    private ItemRun(List<Command> commands, int firstItem, int size, Limits limits) {
        this.commands = commands;
        this.firstItem = firstItem;
        items = UrlBatch.ofFramedItems(commands.get(0).text, limits.urlBytes(), size);
        commands.forEach(command -> command.addWordsTo(items, firstItem));
    }

    static ItemRun of(Command command, int firstItem, Limits limits) {
        return new ItemRun(List.of(command), firstItem, itemsOf(command, firstItem, limits), limits);
    }

    /** Takes from the queue the commands that join the first. */
    static ItemRun beginningWith(Command first, Queue<Command> following, Limits limits) {
        List<Command> commands = new ArrayList<>(List.of(first));
        int size = itemsOf(first, FIRST_ITEM, limits);
        for (Command next = following.peek();
                next != null && joins(first, next) && size + next.size - FIRST_ITEM <= limits.batchUrls();
                next = following.peek()) {
            commands.add(following.remove());
            size += next.size - FIRST_ITEM;
        }
        return new ItemRun(commands, FIRST_ITEM, size, limits);
    }

    private static int itemsOf(Command command, int firstItem, Limits limits) {
        if (command.size - firstItem > limits.batchUrls()) {
            throw new ErrorReply("ERR a command holds at most " + limits.batchUrls() + " items");
        }
        return command.size - firstItem;
    }

    private static boolean joins(Command first, Command next) {
        return next.verb.takesOnlyItems()
                && next.verb.adds() == first.verb.adds()
                && next.verb.takes(next.size)
                && next.sharesTextAndFilterWith(first);
    }

    void answer(Answers given) {
        answers = given;
    }

    void refuse(Throwable failure) {
        refusal = ErrorReply.of(failure);
    }

    /** If that add is refused, so are these checks, which may have seen its items. */
    void restOn(@Nullable ItemRun add) {
        earlierAdd = add;
    }

    @Nullable
    ErrorReply refusal() {
        return refusal == null && earlierAdd != null ? earlierAdd.refusal : refusal;
    }

    @Override
    public void writeTo(ReplyWriter out) {
        ErrorReply error = refusal();
        if (error != null) {
            commands.forEach(command -> error.writeTo(out));
            return;
        }
        Map<Integer, String> reasons = new HashMap<>();
        answers.errors().forEach(item -> reasons.put(item.index(), item.reason()));
        int from = 0;
        for (Command command : commands) {
            int to = from + command.size - firstItem;
            int end = reasons.isEmpty() ? to : endOfReply(from, to, reasons);
            if (command.verb != Verb.BF_ADD && command.verb != Verb.BF_EXISTS) {
                out.array(end - from);
            }
            for (int item = from; item < end; item++) {
                if (answers.get(item) == Answers.NONE) {
                    out.error("ERR " + reasons.get(item));
                } else {
                    out.yesOrNo(answers.get(item) == Answers.YES);
                }
            }
            from = to;
        }
    }

    /** RedisBloom's array stops at the first item that finds the filter full. */
    private static int endOfReply(int from, int to, Map<Integer, String> reasons) {
        return IntStream.range(from, to)
                        .filter(item -> SeenSet.FULL.equals(reasons.get(item)))
                        .findFirst()
                        .orElse(to - 1)
                + 1;
    }
}
