package dev.urlsieve;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.InstanceofCheck;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.junit.AnalyzeClasses;
import com.tngtech.archunit.junit.ArchTest;
import com.tngtech.archunit.lang.ArchCondition;
import com.tngtech.archunit.lang.ArchRule;
import dev.urlsieve.engine.Filter;
import dev.urlsieve.filter.UrlFilter;
import dev.urlsieve.storage.FilterStore;
import java.util.Arrays;

@AnalyzeClasses(packages = "dev.urlsieve", importOptions = ImportOption.DoNotIncludeTests.class)
class ArchitectureTest {
    private static final String[] ALGORITHMS = packages("bloom", "sample", "ring", "url", "bytes");

    @ArchTest
    static final ArchRule arrowsPointDown = layeredArchitecture()
            .consideringOnlyDependenciesInLayers()
            .ensureAllClassesAreContainedInArchitecture()
            .layer("start")
            .definedBy("dev.urlsieve")
            .layer("ways in")
            .definedBy(packages("http", "resp", "cli", "metrics", "config"))
            .layer("engine")
            .definedBy(packages("engine"))
            .layer("stores")
            .definedBy(packages("cluster", "storage"))
            .layer("jobs")
            .definedBy(packages("dedup", "queue", "blacklist", "feed", "scan", "subscription"))
            .layer("vocabulary")
            .definedBy(packages("filter"))
            .layer("algorithms")
            .definedBy(ALGORITHMS)
            .whereLayer("start")
            .mayNotBeAccessedByAnyLayer()
            .whereLayer("ways in")
            .mayOnlyBeAccessedByLayers("start")
            .whereLayer("engine")
            .mayOnlyBeAccessedByLayers("start", "ways in")
            .whereLayer("jobs")
            .mayOnlyAccessLayers("vocabulary", "algorithms")
            .whereLayer("vocabulary")
            .mayOnlyAccessLayers("algorithms")
            .whereLayer("algorithms")
            .mayNotAccessAnyLayer();

    @ArchTest
    static final ArchRule noCycles =
            slices().matching("dev.urlsieve.(**)").should().beFreeOfCycles();

    @ArchTest
    static final ArchRule onlyTheEngineHandsOutFilters = noClasses()
            .that()
            .resideInAnyPackage(packages("http", "resp", "metrics", "cli"))
            .should()
            .dependOnClassesThat(assignableTo(UrlFilter.class).or(equivalentTo(FilterStore.class)));

    @ArchTest
    static final ArchRule onlyTheEngineAsksForAKind = noClasses()
            .that()
            .resideOutsideOfPackages(packages("engine"))
            .should(ArchCondition.from(describe(
                    "test a filter's or a store's class",
                    (JavaClass type) -> type.getInstanceofChecks().stream()
                            .map(InstanceofCheck::getRawType)
                            .anyMatch(assignableTo(UrlFilter.class)
                                    .or(assignableTo(Filter.class))
                                    .or(assignableTo(FilterStore.class))))));

    @ArchTest
    static final ArchRule onlyOnePackageKnowsIgnite = noClasses()
            .that()
            .resideOutsideOfPackages(packages("cluster.ignite"))
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage("org.apache.ignite..", "javax.cache..");

    @ArchTest
    static final ArchRule theStepsOfReadingAFileAreApart =
            slices().matching("dev.urlsieve.feed.(*)..").should().notDependOnEachOther();

    @ArchTest
    static final ArchRule onlyWaysInKnowTheFrameworks = noClasses()
            .that()
            .resideOutsideOfPackages("dev.urlsieve")
            .and()
            .resideOutsideOfPackages(packages("http", "resp", "metrics", "config"))
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage("org.springframework..", "jakarta..", "io.micrometer..", "org.eclipse.jetty..");

    @ArchTest
    static final ArchRule algorithmsTouchNoFilesOrSockets = noClasses()
            .that()
            .resideInAnyPackage(ALGORITHMS)
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage("java.nio.file..", "java.nio.channels..", "java.net..");

    private static String[] packages(String... names) {
        return Arrays.stream(names).map(name -> "dev.urlsieve." + name + "..").toArray(String[]::new);
    }
}
