package dev.urlsieve.resp;

import com.google.common.collect.Lists;
import dev.urlsieve.engine.Operation;
import io.netty.buffer.ByteBuf;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Carries out one connection's commands in order, and collects their replies. One thread uses it at a time. */
final class Session {
    final Login login;
    final FilterCommands filters;

    private final Port port;
    private final Deque<Command> waiting = new ArrayDeque<>();
    private final List<Reply> replies = new ArrayList<>();
    private @Nullable Transaction transaction;
    private boolean hasQuit;

    Session(Port port) {
        this.port = port;
        login = new Login(port.engine());
        filters = new FilterCommands(port, login);
    }

    void enqueue(Command command) {
        port.count(command.verb);
        waiting.add(command);
    }

    /** If it stops at a command that would have to wait, it returns that one's operation. */
    @Nullable
    Operation run(boolean mayWait) {
        while (!hasQuit && !waiting.isEmpty()) {
            Command command = waiting.element();
            if (!mayWait && transaction == null && filters.wouldWait(command)) {
                return command.verb.operation;
            }
            waiting.remove();
            try {
                replies.add(transaction == null ? execute(checked(command)) : within(transaction, command));
            } catch (RuntimeException e) {
                replies.add(ErrorReply.of(e));
            }
        }
        return null;
    }

    void writeReplies(ReplyWriter writer, ByteBuf out) {
        writer.write(replies, out);
        replies.clear();
        filters.endRound();
    }

    /** Ends the session with an error that follows all other replies. */
    void fail(ErrorReply error) {
        waiting.clear();
        replies.add(error);
        hasQuit = true;
    }

    boolean hasQuit() {
        return hasQuit;
    }

    long memoryBytes() {
        return transaction == null ? 0 : transaction.memoryBytes();
    }

    private Command checked(Command command) {
        Verb verb = command.verb;
        if (verb == Verb.UNKNOWN) {
            throw new ErrorReply("ERR unknown command '" + command.excerpt(0) + "'");
        }
        if (!verb.takes(command.size)) {
            throw verb.wrongNumberOfWords();
        }
        if (verb.operation != null) {
            login.require(verb.operation, verb.word);
        }
        return command;
    }

    private Reply execute(Command command) {
        return switch (command.verb) {
            case PING -> command.size == 1 ? out -> out.status("PONG") : echo(command);
            case ECHO -> echo(command);
            case AUTH -> login.auth(command);
            case HELLO -> login.hello(command);
            case SELECT -> command.is(1, "0") ? Reply.OK : new ErrorReply("ERR DB index is out of range");
            case CLIENT ->
                command.is(1, "setinfo") || command.is(1, "setname")
                        ? Reply.OK
                        : new ErrorReply("ERR unknown subcommand '" + command.excerpt(1) + "'");
            case QUIT -> {
                hasQuit = true;
                yield Reply.OK;
            }
            case MULTI -> {
                transaction = new Transaction(port.limits());
                yield Reply.OK;
            }
            case EXEC, DISCARD -> new ErrorReply("ERR " + command.verb + " without MULTI");
            default -> filters.execute(command, waiting);
        };
    }

    private Reply within(Transaction open, Command command) {
        try {
            return switch (checked(command).verb) {
                case QUIT -> execute(command);
                case MULTI -> new ErrorReply("ERR MULTI calls can not be nested");
                case DISCARD -> {
                    transaction = null;
                    yield Reply.OK;
                }
                case EXEC -> {
                    transaction = null;
                    List<Command> queued = open.commands();
                    Lists.reverse(queued).forEach(waiting::addFirst);
                    yield out -> out.array(queued.size());
                }
                default -> open.queue(command);
            };
        } catch (RuntimeException e) {
            open.spoil();
            throw e;
        }
    }

    private static Reply echo(Command command) {
        return out -> out.bytes(command.bytes(1));
    }
}
