package dev.urlsieve.resp;

import static java.util.Objects.requireNonNullElse;

import dev.urlsieve.access.Role;
import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.registry.FilterRegistry;
import dev.urlsieve.registry.NamedFilter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The commands that name a filter. */
final class FilterCommands {
    private final Port port;
    private final FilterRegistry registry;
    private final Login login;
    private final List<CompletableFuture<Void>> syncs = new ArrayList<>();

    /** By filter, this round's latest add. What is read after it holds only if it is stored. */
    private final Map<String, ItemRun> latestAdds = new HashMap<>();

    /** What {@link #wouldWait} found for the next command. A second look-up could miss, and then wait. */
    private @Nullable NamedFilter inMemory;

    FilterCommands(Port port, Login login) {
        this.port = port;
        this.registry = port.registry();
        this.login = login;
    }

    /** For a disk, another member, or a filter that is being loaded or created. */
    boolean wouldWait(Command command) {
        if (!command.verb.namesFilters() || !command.verb.takes(command.size)) {
            return false;
        }
        boolean takesItems = command.verb.takesOnlyItems() || command.verb == Verb.BF_INSERT;
        inMemory = takesItems ? registry.getIfInMemory(command.filterName()) : null;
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
                afterLatestAdd(
                        command,
                        FilterInfo.reply(command, existing(command.filterName()).filter()));
            case BF_CARD -> {
                NamedFilter named = registry.getIfPresent(command.filterName());
                yield afterLatestAdd(
                        command,
                        Reply.number(named == null ? 0 : named.filter().stats().insertions()));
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
        try {
            NamedFilter named = find(first.filterName());
            if (first.verb.adds()) {
                add(named == null ? create(first.filterName(), new Reservation(port.defaults())) : named, run);
            } else {
                run.answer(named == null ? new Answers(run.items.size()) : named.check(run.items));
                run.restOn(named == null ? null : latestAdds.get(named.name()));
            }
        } catch (RuntimeException e) {
            run.refuse(ErrorReply.of(e));
        }
        return run;
    }

    private Reply insert(Command command) {
        Reservation wanted = new Reservation(port.defaults());
        ItemRun run = ItemRun.of(command, wanted.readInsert(command), port.limits());
        String name = command.filterName();
        add(exists(name) || !wanted.mayCreate() ? existing(name) : create(name, wanted), run);
        return run;
    }

    private void add(NamedFilter named, ItemRun run) {
        syncs.add(port.adds().begin(named, run));
        latestAdds.put(named.name(), run);
    }

    private Reply afterLatestAdd(Command command, Reply reply) {
        ItemRun add = latestAdds.get(command.filterName());
        return add == null
                ? reply
                : out -> requireNonNullElse(add.refusal(), reply).writeTo(out);
    }

    private @Nullable NamedFilter find(String name) {
        return inMemory == null ? registry.getIfPresent(name) : inMemory;
    }

    private Reply reserve(Command command) {
        Reservation wanted = new Reservation(port.defaults());
        wanted.readReserve(command);
        return createUnlessThere(command.filterName(), wanted) ? Reply.OK : new ErrorReply("ERR item exists");
    }

    /** Another caller may be quicker, and then its settings hold. */
    private NamedFilter create(String name, Reservation wanted) {
        login.require(Role.ADMIN, "creating the filter '" + Refusal.excerpt(name) + "'");
        createUnlessThere(name, wanted);
        return existing(name);
    }

    private boolean createUnlessThere(String name, Reservation wanted) {
        return falseIfRefused(
                Refusal.Kind.CONFLICT,
                () -> registry.create(name, wanted.settings()).isNew());
    }

    private boolean delete(String name) {
        return falseIfRefused(Refusal.Kind.NOT_FOUND, () -> {
            registry.delete(name);
            return true;
        });
    }

    private boolean exists(String name) {
        return find(name) != null;
    }

    private NamedFilter existing(String name) {
        NamedFilter named = find(name);
        if (named == null) {
            throw new ErrorReply("ERR not found");
        }
        return named;
    }

    private static Reply countNames(Command command, Predicate<String> counts) {
        return Reply.number(IntStream.range(1, command.size)
                .mapToObj(command::word)
                .filter(counts)
                .count());
    }

    private static boolean falseIfRefused(Refusal.Kind expected, BooleanSupplier change) {
        try {
            return change.getAsBoolean();
        } catch (Refusal refusal) {
            if (refusal.kind() != expected) {
                throw refusal;
            }
            return false;
        }
    }
}
