/** Apache Ignite, behind the interfaces that the other packages declare. */
package dev.urlsieve.cluster.ignite;
