/** The calls that carry no traffic, on Spring MVC. */
@NullMarked
package dev.urlsieve.http.admin;

import org.jspecify.annotations.NullMarked;
