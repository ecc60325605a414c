/** Calls between members. */
@NullMarked
package dev.urlsieve.cluster.rpc;

import org.jspecify.annotations.NullMarked;
