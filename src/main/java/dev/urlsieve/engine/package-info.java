/** The one door to the filters: who may do what, the admin map, the filters' limits, and counting. */
@NullMarked
package dev.urlsieve.engine;

import org.jspecify.annotations.NullMarked;
