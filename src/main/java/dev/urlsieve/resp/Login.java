package dev.urlsieve.resp;

import dev.urlsieve.engine.Caller;
import dev.urlsieve.engine.Engine;
import dev.urlsieve.engine.Operation;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** What one connection may do, and the two commands that change that. The password is an API key. */
final class Login {
    /** The Redis whose replies these are. Clients choose features by it. */
    private static final String VERSION = "8.8.0";

    private static final AtomicLong IDS = new AtomicLong();

    private final long id = IDS.incrementAndGet();
    private final Engine engine;
    volatile Caller caller;

    Login(Engine engine) {
        this.engine = engine;
        caller = engine.admit(null);
    }

    boolean isKnown() {
        return caller.isKnown();
    }

    /** Asked ahead of the engine, for Redis's words and since a transaction refuses a command as it is queued. */
    void require(Operation operation, String purpose) {
        if (!caller.may(operation)) {
            throw new ErrorReply(
                    isKnown()
                            ? "NOPERM " + purpose + " needs a key with the role " + operation.role
                            : "NOAUTH Authentication required.");
        }
    }

    Reply auth(Command command) {
        if (!engine.hasKeys() && command.size == 2) {
            throw new ErrorReply("ERR AUTH <password> called without any password configured for the default user.");
        }
        logIn(command.word(command.size - 1));
        return Reply.OK;
    }

    Reply hello(Command command) {
        boolean keepsProtocol = command.size == 1;
        boolean wantsResp3 = !keepsProtocol && command.is(1, "3");
        if (!keepsProtocol && !wantsResp3 && !command.is(1, "2")) {
            throw new ErrorReply("NOPROTO unsupported protocol version");
        }
        for (int word = 2; word < command.size; word += 2) {
            if (command.is(word, "auth") && word + 2 < command.size) {
                logIn(command.word(++word + 1));
            } else if (!command.is(word, "setname") || word + 1 == command.size) {
                throw new ErrorReply("ERR Syntax error in HELLO option '" + command.excerpt(word) + "'");
            }
        }
        require(Operation.DESCRIBE, "hello");
        return out -> {
            out.useResp3(keepsProtocol ? out.isResp3() : wantsResp3);
            describeServer(out);
        };
    }

    private void logIn(String key) {
        Caller admitted = engine.admit(key);
        if (!admitted.isKnown()) {
            throw new ErrorReply("WRONGPASS invalid username-password pair or user is disabled.");
        }
        caller = admitted;
    }

    private void describeServer(ReplyWriter out) {
        out.map(7);
        List.of("server", "redis", "version", VERSION, "proto").forEach(out::text);
        out.number(out.isResp3() ? 3 : 2);
        out.text("id");
        out.number(id);
        List.of("mode", "standalone", "role", "master", "modules").forEach(out::text);
        out.array(0);
    }
}
