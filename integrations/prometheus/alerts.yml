# A job is one single node or one cluster. What every member reports alike is reduced with max or min,
# which give one alert for the cluster and pass over a member's NaN.
groups:
  - name: urlsieve
    rules:
      - alert: UrlsieveFilterPastExpectedCount
        expr: max by (job, filter) (urlsieve_insertions / urlsieve_expected_insertions) > 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "The filter {{ $labels.filter }} holds {{ $value | humanizePercentage }} of its expected count."
          description: It goes on growing, and takes more memory. Replace it with a larger one.

      - alert: UrlsieveMemoryNearBudget
        expr: urlsieve_budget_used_bytes / urlsieve_budget_limit_bytes > 0.85
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} uses {{ $value | humanizePercentage }} of its {{ $labels.budget }} budget."
          description: Adds are refused once it is full. Restart with a larger heap.

      - alert: UrlsieveFeedStale
        expr: min by (job, filter, source) (urlsieve_feed_age_seconds / urlsieve_feed_interval_seconds) > 3
        # Longer than a download may take by default, so that a slow feed with a short interval is not stale.
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The feed {{ $labels.source }} of {{ $labels.filter }} is over three intervals old."
          description: Its old rules still apply. The filter's list of sources gives the reason.

      - alert: UrlsieveFeedHeld
        expr: max by (job, filter, source) (urlsieve_feed_held) == 1
        labels: {severity: warning}
        annotations:
          summary: "The feed {{ $labels.source }} of {{ $labels.filter }} has shrunk too much, and is held."
          description: Its old rules still apply. If the new list is right, refresh it with acceptShrink=true.

      - alert: UrlsieveFeedNeverLoaded
        expr: max by (job, filter, source) (urlsieve_feed_awaited) == 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.filter }} calls no URL clean, as its feed {{ $labels.source }} has never loaded."
          description: The filter's list of sources gives the reason.

      - alert: UrlsieveStorageFailing
        expr: urlsieve_storage_failing == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} can't write the filter {{ $labels.filter }}."
          description: Free space or repair the disk. Writes resume by themselves.

      - alert: UrlsieveFiltersUnavailable
        expr: urlsieve_unavailable_filters > 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} can't open {{ $value }} of its filters."
          description: Calls to them are a 503 that names the damaged file, or the heap that is needed.

      - alert: UrlsieveMemberMissing
        expr: max by (job) (urlsieve_cluster_members{state="down"}) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The cluster {{ $labels.job }} lacks {{ $value }} of its members."
          description: Another failure may stop it. Start or replace those that GET /v1/cluster shows as down.

      - alert: UrlsieveMemberNotServing
        expr: urlsieve_cluster_serving == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} is running, but answers no calls."
          description: Its readiness probe gives the reason.

      # Without a scrape, none of the rules above can fire.
      - alert: UrlsieveScrapeFailing
        expr: up{job=~"urlsieve.*"} == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} can't be scraped."
          description: It is down or refuses the key. Prometheus's list of targets says which.
