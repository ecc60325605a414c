/** Apache Ignite, behind the interfaces that the other packages declare. */
@NullMarked
package dev.urlsieve.cluster.ignite;

import org.jspecify.annotations.NullMarked;
