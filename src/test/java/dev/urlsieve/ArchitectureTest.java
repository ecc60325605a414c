package dev.urlsieve;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.junit.AnalyzeClasses;
import com.tngtech.archunit.junit.ArchTest;
import com.tngtech.archunit.lang.ArchRule;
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
            .layer("cluster")
            .definedBy(packages("cluster"))
            .layer("storage")
            .definedBy(packages("storage"))
            .layer("subscriptions")
            .definedBy(packages("subscription"))
            .layer("registry")
            .definedBy(packages("registry", "access"))
            .layer("jobs")
            .definedBy(packages("dedup", "blacklist", "feed"))
            .layer("vocabulary")
            .definedBy(packages("filter"))
            .layer("algorithms")
            .definedBy(ALGORITHMS)
            .whereLayer("start")
            .mayNotBeAccessedByAnyLayer()
            .whereLayer("ways in")
            .mayOnlyBeAccessedByLayers("start")
            .whereLayer("cluster")
            .mayOnlyBeAccessedByLayers("start", "ways in")
            .whereLayer("storage")
            .mayOnlyBeAccessedByLayers("start", "ways in", "cluster")
            .whereLayer("subscriptions")
            .mayOnlyBeAccessedByLayers("start", "ways in")
            .whereLayer("registry")
            .mayOnlyBeAccessedByLayers("start", "ways in", "cluster", "storage", "subscriptions")
            .whereLayer("jobs")
            .mayOnlyAccessLayers("vocabulary", "algorithms")
            .whereLayer("vocabulary")
            .mayOnlyAccessLayers("algorithms")
            .whereLayer("algorithms")
            .mayNotAccessAnyLayer();

    @ArchTest
    static final ArchRule noCycles =
            slices().matching("dev.urlsieve.(*)..").should().beFreeOfCycles();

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
            .resideInAnyPackage("org.springframework..", "jakarta..", "io.micrometer..");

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
