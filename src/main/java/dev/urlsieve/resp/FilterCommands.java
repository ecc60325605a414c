package dev.urlsieve.resp;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.urlsieve.engine.Engine;
import dev.urlsieve.engine.Filter;
import dev.urlsieve.engine.Operation;
import dev.urlsieve.engine.UrlRequest;
import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.Completions;
import dev.urlsieve.filter.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The commands that name a filter. */
final class FilterCommands {
    /** Its items would keep the event loop from other connections for milliseconds. */
    private static final int LONG_COMMAND_BYTES = 2 << 20;

    private final Port port;
    private final Engine engine;
    private final Login login;
    private final List<CompletableFuture<Void>> syncs = new ArrayList<>();

    /** By filter, this round's latest add. What is read after it holds only if it is stored. */
    private final Map<String, ItemRun> latestAdds = new HashMap<>();

    /** What {@link #wouldWait} found for the next command. A second look-up could miss, and then wait. */
    private @Nullable Filter inMemory;

    FilterCommands(Port port, Login login) {
        this.port = port;
        this.engine = port.engine();
        this.login = login;
    }

    /** For a disk, another member, or a filter that is being loaded or created. */
    boolean wouldWait(Command command) {
        if (!command.verb.namesFilters() || !command.verb.takes(command.size)) {
            return false;
        }
        boolean takesItems = command.verb.takesOnlyItems() || command.verb == Verb.BF_INSERT;
        Operation operation = requireNonNull(command.verb.operation);
        Filter ready = takesItems && login.caller.may(operation) && command.end - command.start < LONG_COMMAND_BYTES
                ? engine.getIfReady(login.caller, operation, command.filterName())
                : null;
        inMemory = ready != null && ready.answersAtOnce(operation) ? ready : null;
        return inMemory == null;
    }

    boolean isStored() {
        return syncs.isEmpty();
    }

    /** Done once this round's replies may be sent. */
    CompletableFuture<Void> stored() {
        return syncs.size() == 1 ? syncs.get(0) : CompletableFuture.allOf(syncs.toArray(CompletableFuture[]::new));
    }

    void endRound() {
        syncs.clear();
        latestAdds.clear();
        inMemory = null;
    }

    /** It takes those of the {@code following} commands that can go in one batch with this one. */
    Reply execute(Command command, Queue<Command> following) {
        try {
            return carryOut(command, following);
        } finally {
            inMemory = null;
        }
    }

    private Reply carryOut(Command command, Queue<Command> following) {
        return switch (command.verb) {
            case BF_RESERVE -> reserve(command);
            case BF_INSERT -> insert(command);
            case BF_INFO ->
                afterLatestAdd(command, FilterInfo.reply(command, existing(Operation.DESCRIBE, command.filterName())));
            case BF_CARD -> {
                Filter filter = find(Operation.DESCRIBE, command.filterName());
                yield afterLatestAdd(
                        command,
                        Reply.number(filter == null ? 0 : filter.stats().insertions()));
            }
            case TYPE -> {
                String type = exists(command.filterName()) ? "MBbloom--" : "none";
                yield out -> out.status(type);
            }
            case EXISTS -> countNames(command, this::exists);
            case DEL -> countNames(command, this::delete);
            default -> addOrCheck(command, ItemRun.beginningWith(command, following, port.limits()));
        };
    }

    private Reply addOrCheck(Command first, ItemRun run) {
        String name = first.filterName();
        try {
            Filter filter = find(requireNonNull(first.verb.operation), name);
            if (first.verb.adds()) {
                add(filter == null ? create(name, new Reservation(port.defaults())) : filter, run);
            } else if (filter == null) {
                run.answer(new Answers(run.items.size()));
            } else {
                run.answer(Completions.await(filter.call(new UrlRequest(Operation.CHECK, run.items)))
                        .answers());
                run.restOn(latestAdds.get(name));
            }
        } catch (RuntimeException e) {
            run.refuse(e);
        }
        return run;
    }

    private Reply insert(Command command) {
        Reservation wanted = new Reservation(port.defaults());
        ItemRun run = ItemRun.of(command, wanted.readInsert(command), port.limits());
        String name = command.filterName();
        add(exists(name) || !wanted.mayCreate() ? existing(Operation.ADD, name) : create(name, wanted), run);
        return run;
    }

    private void add(Filter filter, ItemRun run) {
        syncs.add(filter.call(UrlRequest.addWhatFits(run.items, login.caller))
                .thenAccept(result -> run.answer(result.answers()))
                .exceptionally(failure -> {
                    run.refuse(Completions.cause(failure));
                    return null;
                }));
        latestAdds.put(filter.name(), run);
    }

    private Reply afterLatestAdd(Command command, Reply reply) {
        ItemRun add = latestAdds.get(command.filterName());
        return add == null
                ? reply
                : out -> requireNonNullElse(add.refusal(), reply).writeTo(out);
    }

    private @Nullable Filter find(Operation operation, String name) {
        return inMemory == null ? engine.getIfPresent(login.caller, operation, name) : inMemory;
    }

    private Reply reserve(Command command) {
        Reservation wanted = new Reservation(port.defaults());
        wanted.readReserve(command);
        return createUnlessThere(command.filterName(), wanted) ? Reply.OK : new ErrorReply("ERR item exists");
    }

    /** Another caller may be quicker, and then its settings hold. */
    private Filter create(String name, Reservation wanted) {
        login.require(Operation.ADMINISTER, "creating the filter '" + Refusal.excerpt(name) + "'");
        createUnlessThere(name, wanted);
        return existing(Operation.ADD, name);
    }

    private boolean createUnlessThere(String name, Reservation wanted) {
        return Refusal.falseIf(
                Refusal.Kind.CONFLICT,
                () -> engine.create(login.caller, name, wanted.settings()).isNew());
    }

    private boolean delete(String name) {
        return Refusal.falseIf(Refusal.Kind.NOT_FOUND, () -> {
            engine.delete(login.caller, name);
            return true;
        });
    }

    private boolean exists(String name) {
        return find(Operation.DESCRIBE, name) != null;
    }

    private Filter existing(Operation operation, String name) {
        return Optional.ofNullable(find(operation, name)).orElseThrow(() -> new ErrorReply("ERR not found"));
    }

    private Reply countNames(Command command, Predicate<String> counts) {
        // All first, so that a DEL which is refused deletes nothing.
        IntStream.range(1, command.size).forEach(word -> login.caller.require(Operation.DESCRIBE, command.word(word)));
        return Reply.number(IntStream.range(1, command.size)
                .mapToObj(command::word)
                .filter(counts)
                .count());
    }
}
