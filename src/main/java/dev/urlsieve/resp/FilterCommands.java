package dev.urlsieve.resp;

import dev.urlsieve.access.Role;
import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.registry.FilterRegistry;
import dev.urlsieve.registry.NamedFilter;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The commands that name a filter. */
final class FilterCommands {
    private final Port port;
    private final FilterRegistry registry;
    private final Login login;
    private final Consumer<CompletableFuture<?>> syncs;

    /** @param syncs is told of each add that must be stored before its reply is written */
    FilterCommands(Port port, Login login, Consumer<CompletableFuture<?>> syncs) {
        this.port = port;
        this.registry = port.registry();
        this.login = login;
        this.syncs = syncs;
    }

    /** For a disk, another member, or a filter that is being loaded or created. */
    boolean wouldWait(Command command) {
        if (!command.verb.namesFilters() || !command.verb.takes(command.size)) {
            return false;
        }
        boolean takesItems = command.verb.takesOnlyItems() || command.verb == Verb.BF_INSERT;
        return !takesItems || registry.getIfInMemory(command.filterName()) == null;
    }

    /** It takes those of the {@code following} commands that can go in one batch with this one. */
    Reply execute(Command command, Queue<Command> following) {
        return switch (command.verb) {
            case BF_RESERVE -> reserve(command);
            case BF_INSERT -> insert(command);
            case BF_INFO ->
                FilterInfo.reply(command, existing(command.filterName()).filter());
            case BF_CARD -> {
                NamedFilter named = registry.getIfPresent(command.filterName());
                yield Reply.number(named == null ? 0 : named.filter().stats().insertions());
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
            NamedFilter named = registry.getIfPresent(first.filterName());
            if (first.verb.adds()) {
                add(named == null ? create(first.filterName(), new Reservation(port.defaults())) : named, run);
            } else {
                run.answer(named == null ? new Answers(run.items.size()) : named.check(run.items));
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
        syncs.accept(port.adds().begin(named, run));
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
        return registry.getIfPresent(name) != null;
    }

    private NamedFilter existing(String name) {
        NamedFilter named = registry.getIfPresent(name);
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
