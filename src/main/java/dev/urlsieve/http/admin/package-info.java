/** The calls that carry no traffic, on Spring MVC. */
package dev.urlsieve.http.admin;
