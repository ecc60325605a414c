/** The cluster's filters by name, whatever their kind. */
package dev.urlsieve.cluster.catalog;
