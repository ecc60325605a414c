/** Who the members are, and whether this one may answer. */
@NullMarked
package dev.urlsieve.cluster.membership;

import org.jspecify.annotations.NullMarked;
