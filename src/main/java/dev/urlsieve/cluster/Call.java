package dev.urlsieve.cluster;

import java.io.Serializable;

/** Work for a member, which may be this one. It can be sent twice, so running it again must be harmless. */
interface Call<R> extends Serializable {
    R runOn(Member member);
}
