# Every setting, with its default. This file is packaged into the jar.
# To change one, use a flag (--urlsieve.limits.filters=50), a variable (URLSIEVE_LIMITS_FILTERS=50),
# or an application.yml in the folder that the service starts in. A misspelt urlsieve.* name stops the start.

urlsieve:
  # All stored state. A second process on the same folder is refused.
  data-dir: ./data

  # always: a write is on disk before its reply.
  # interval: it is written before its reply and synced each second, so only a crash of the machine can lose it.
  fsync: always

  # Lists of API keys. With none, the service answers on loopback only. Told to listen elsewhere
  # with none, it makes an admin key and saves it as admin.key in the data folder.
  keys:
    read: []
    write: []
    admin: []
    # Keys with a name for the audit log, which may be held to some filters; see docs/organisation.md.
    # named:
    #   forum: {key: "${FORUM_KEY}", role: write, filters: ["forum-*"]}

  subscriptions:
    # Loopback or private networks, such as 10.1.0.0/16, from which a subscription made through the API may fetch.
    allowed-networks: []

  # Filters to create at start if they don't exist, with the fields of a create request.
  # Put a name that holds a dot or a colon in brackets: "[crawl.2027]".
  filters:
    blacklist:
      kind: blacklist
      # Lists to keep loaded, each as the source of that name. Only a blacklist has them; see docs/subscriptions.md.
      # feeds:
      #   malware:
      #     url: https://lists.example/malware.txt
      #     interval: 1h
      #     required: true
      #     max-shrink: 0.5
      #     headers: {User-Agent: urlsieve}
      #     # Also scope, action, important, force, column and members, as for an upload.
      #   local:
      #     file: /etc/urlsieve/local.txt
    seen:
      kind: dedup
      # expected-insertions: 10000000
      # false-positive-rate: 0.000001
      # sample-size: 1000
      # normalize: standard
      # sort-query: false
      # keep-fragment: false
      # drop-params: [utm_*, gclid]
      # ttl: 7d
      # max-attempts: 5

  resp:
    # With a port, such as 6379, RedisBloom's commands are served there too; see docs/redis.md.
    port: ""
    # For a filter that BF.ADD, BF.MADD or BF.INSERT creates.
    expected-insertions: 1000000
    false-positive-rate: 0.000001

  # With an address, this is one member of a cluster; see docs/cluster.md.
  cluster:
    # The host:port at which the others reach this member. It uses the next port up too.
    address: ""
    # Addresses to join through. A new cluster starts once all of them are there.
    members: []
    # Synchronous copies of each shard besides its owner's. It is fixed when the cluster first starts.
    backups: 1
    # The spring.ssl.bundle for mutual TLS between members. It is required unless every address is loopback.
    ssl-bundle: ""
    # Outside the heap, for Ignite's pages. It takes a quarter as much again for checkpoints.
    page-cache: 256MB

  limits:
    # A longer URL is an invalid item. The limit on a request's head follows from it.
    url-size: 32KB
    # A larger batch is a 413. On the Redis port these bound a command, a transaction and unread replies.
    batch-urls: 100000
    batch-size: 32MB
    # One imported file or feed, unpacked.
    dedup-import-size: 16GB
    blacklist-import-size: 2GB
    filters: 1000
    # Shares of the heap. Together they may be 0.95 at most; leave the service itself about 100 MB.
    # Past this one, creating or growing a filter is a 507.
    filter-memory-share: 0.5
    # Past these two, a request is a 503.
    request-memory-share: 0.15
    idempotency-memory-share: 0.05
    # Recent answers from the blacklists' stores.
    rule-cache-memory-share: 0.03
    # Sets how many connections are open at once.
    connection-memory-share: 0.15
    # An upload that stalls for this long, or keeps under 8 KiB a second, is a 408.
    stall-timeout: 20s
    # One text for scan.
    scan-size: 1MB
    # For a subscribed feed: to connect, and for the whole download.
    feed-connect-timeout: 10s
    feed-timeout: 5m

server:
  address: 127.0.0.1
  port: 8080
  # On Kubernetes, Spring would otherwise parse a visitor's X-Forwarded-For, and refuse a gate's call for a bad one.
  forward-headers-strategy: none
  jetty:
    # A crawler keeps its connections for as long as it runs.
    connection-idle-timeout: 2m
    # For the calls that carry no traffic. Each connection can have one, so stalled uploads leave some for probes.
    threads.max: 10100

# The rest is how the service is put together, and is not meant to be changed.
spring:
  application.name: urlsieve
  main.banner-mode: "off"
  # Both would consume an upload before our code sees it.
  servlet.multipart.enabled: false
  mvc.formcontent.filter.enabled: false
  mvc.servlet.load-on-startup: 1
management:
  endpoints.web:
    exposure.include: health, prometheus
    discovery.enabled: false
  endpoint.health:
    probes.enabled: true
    group.readiness:
      include: readinessState, cluster, feeds
      show-details: always
  metrics.distribution:
    slo.http.server.requests: 100us, 250us, 500us, 1ms, 2500us, 5ms, 10ms, 25ms, 50ms, 100ms, 250ms, 1s, 5s, 30s
    slo.urlsieve.journal.sync: 250us, 1ms, 2500us, 10ms, 25ms, 100ms, 1s
  observations.long-task-timer.enabled: false
springdoc:
  api-docs:
    enabled: true
    version: openapi_3_0
  # All paths come from openapi.yaml.
  paths-to-exclude: /**
  remove-broken-reference-definitions: false
  swagger-ui:
    enabled: true
    disable-swagger-default-url: true
logging.level:
  org.eclipse.jetty: warn
  org.apache.ignite: warn
  # Ignite's discovery logs under this name.
  dev.urlsieve.cluster.ignite.Admission: warn
  org.apache.ignite.internal.GridDiagnostic: error
  org.apache.ignite.internal.managers.collision: error
  # These would copy a caller's malformed text into the log.
  org.eclipse.jetty.http: error
  org.eclipse.jetty.util.HostPort: error
  org.eclipse.jetty.server.Response: error
  org.springframework.web.servlet.PageNotFound: error
  org.springframework.web.servlet.mvc.support.DefaultHandlerExceptionResolver: error
