/** The rules in force: manual ones, and one edition of each feed. */
package dev.urlsieve.blacklist.source;
