package dev.urlsieve.http.admin;

import static org.springframework.web.servlet.function.RequestPredicates.methods;
import static org.springframework.web.servlet.function.RequestPredicates.path;

import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerResponse;

/** Serves the console. It shows hostile URLs, so the browser is told to run only these files and to parse no text. */
@Configuration(proxyBeanMethods = false)
class ConsoleFiles {
    private static final String POLICY = String.join(
            "; ",
            "default-src 'none'",
            "script-src 'self'",
            "style-src 'self'",
            "img-src 'self'",
            "connect-src 'self'",
            "base-uri 'none'",
            "form-action 'none'",
            "frame-ancestors 'none'",
            "require-trusted-types-for 'script'",
            "trusted-types 'none'");

    @Bean
    RouterFunction<ServerResponse> consoleRoutes() {
        RouterFunction<ServerResponse> files = RouterFunctions.route()
                .resource(path("/"), new ClassPathResource("console.html"), ConsoleFiles::setHeaders)
                .resources("/console/**", new ClassPathResource("console/"), ConsoleFiles::setHeaders)
                .build();
        return RouterFunctions.nest(methods(HttpMethod.GET, HttpMethod.HEAD), files);
    }

    private static void setHeaders(Resource file, HttpHeaders headers) {
        headers.set("Content-Security-Policy", POLICY);
        headers.set("X-Content-Type-Options", "nosniff");
        headers.set("Referrer-Policy", "no-referrer");
        // After an upgrade, a browser must not mix two releases' modules.
        headers.setCacheControl(CacheControl.noCache());
    }
}
