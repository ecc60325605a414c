/** The one door to the filters: who may do what, the admin map, the filters' limits, and counting. */
package dev.urlsieve.engine;
