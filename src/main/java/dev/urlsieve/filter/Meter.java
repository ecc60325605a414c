package dev.urlsieve.filter;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ProxyInputStream;

/** A stream that refuses to be read past an allowance, which can be set anew as it goes. */
public final class Meter extends ProxyInputStream {
    private long left = Long.MAX_VALUE;
    private Supplier<Refusal> refusal = () -> Refusal.invalid("The file is too long.");

    public Meter(InputStream in) {
        super(in);
    }

    public Meter allow(long bytes, Supplier<Refusal> whenPast) {
        left = bytes;
        refusal = whenPast;
        return this;
    }

    public long left() {
        return left;
    }

    @Override
    public long skip(long count) throws IOException {
        return IOUtils.skip(this, count);
    }

    @Override
    protected void afterRead(int count) {
        left -= Math.max(0, count);
        if (left < 0) {
            throw refusal.get();
        }
    }
}
