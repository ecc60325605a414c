package dev.urlsieve.resp;

import dev.urlsieve.filter.Refusal;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An error in Redis's form: a code such as ERR, and a message. Thrown, it is the reply to its command. */
final class ErrorReply extends RuntimeException implements Reply {
    private static final long serialVersionUID = 1;
    private static final Logger LOG = LoggerFactory.getLogger(ErrorReply.class);

    ErrorReply(String line) {
        super(line, null, false, false);
    }

    static ErrorReply of(Throwable failure) {
        if (failure instanceof ErrorReply reply) {
            return reply;
        }
        if (failure instanceof Refusal refusal) {
            String code = switch (refusal.kind()) {
                case UNAVAILABLE -> "TRYAGAIN ";
                case FORBIDDEN -> "NOPERM ";
                default -> "ERR ";
            };
            return new ErrorReply(code + refusal.detail());
        }
        LOG.error("A command failed", failure);
        return new ErrorReply("ERR The service failed. Its log says why.");
    }

    @Override
    public void writeTo(ReplyWriter out) {
        out.error(String.valueOf(getMessage()));
    }
}
