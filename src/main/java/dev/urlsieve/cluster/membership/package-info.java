/** Who the members are, and whether this one may answer. */
package dev.urlsieve.cluster.membership;
