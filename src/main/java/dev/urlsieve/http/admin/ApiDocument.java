package dev.urlsieve.http.admin;

import io.swagger.v3.core.util.Yaml;
import io.swagger.v3.oas.models.OpenAPI;
import java.io.IOException;
import org.apache.commons.lang3.StringUtils;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.ClassPathResource;

/** Serves openapi.yaml. The handlers read raw bodies, so there is little to derive from their signatures. */
@Configuration(proxyBeanMethods = false)
class ApiDocument {
    @Bean
    OpenAPI openApi(ServerProperties server) throws IOException {
        OpenAPI api =
                Yaml.mapper().readValue(new ClassPathResource("openapi.yaml").getContentAsByteArray(), OpenAPI.class);
        api.getServers()
                .get(0)
                .setUrl(StringUtils.defaultIfEmpty(server.getServlet().getContextPath(), "/"));
        return api;
    }
}
