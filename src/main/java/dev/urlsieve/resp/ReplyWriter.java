package dev.urlsieve.resp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.List;

/** Writes one connection's replies, in RESP2 until it is told to use RESP3. */
final class ReplyWriter {
    private static final int CRLF = '\r' << 8 | '\n';

    /** An error may quote the caller, whose line break would end it and begin another reply. */
    private static final CharMatcher CONTROLS = CharMatcher.javaIsoControl();

    private ByteBuf out = Unpooled.EMPTY_BUFFER;
    private boolean isResp3;

    void write(List<Reply> replies, ByteBuf buffer) {
        out = buffer;
        replies.forEach(reply -> reply.writeTo(this));
    }

    void useResp3(boolean wanted) {
        isResp3 = wanted;
    }

    boolean isResp3() {
        return isResp3;
    }

    void yesOrNo(boolean answer) {
        int yes = answer ? 1 : 0;
        out.writeInt((isResp3 ? '#' << 8 | ('f' + yes * ('t' - 'f')) : ':' << 8 | ('0' + yes)) << 16 | CRLF);
    }

    void status(String text) {
        line('+', text);
    }

    void error(String text) {
        line('-', CONTROLS.replaceFrom(text, ' '));
    }

    void number(long value) {
        line(':', Long.toString(value));
    }

    void bytes(byte[] value) {
        line('$', Integer.toString(value.length));
        out.writeBytes(value).writeShort(CRLF);
    }

    void text(String value) {
        bytes(value.getBytes(UTF_8));
    }

    void nothing() {
        line(isResp3 ? '_' : '$', isResp3 ? "" : "-1");
    }

    void array(int size) {
        line('*', Integer.toString(size));
    }

    /** In RESP2, an array of names and values in turn. */
    void map(int pairs) {
        line(isResp3 ? '%' : '*', Integer.toString(isResp3 ? pairs : 2 * pairs));
    }

    private void line(char type, String text) {
        out.writeByte(type).writeCharSequence(text, UTF_8);
        out.writeShort(CRLF);
    }
}
