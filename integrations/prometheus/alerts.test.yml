# promtool test rules alerts.test.yml. Samples are a minute apart.
rule_files: [alerts.yml]

tests:
  - name: past its n, once for a cluster, though a member has NaN
    interval: 1m
    input_series:
      - series: urlsieve_insertions{job="urlsieve", instance="a", filter="seen"}
        values: 1200x15 0
      - series: urlsieve_insertions{job="urlsieve", instance="b", filter="seen"}
        values: 1200x15 0
      - series: urlsieve_insertions{job="urlsieve", instance="c", filter="seen"}
        values: NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN
      - series: urlsieve_expected_insertions{job="urlsieve", instance="a", filter="seen"}
        values: 1000x16
      - series: urlsieve_expected_insertions{job="urlsieve", instance="b", filter="seen"}
        values: 1000x16
      - series: urlsieve_expected_insertions{job="urlsieve", instance="c", filter="seen"}
        values: 1000x16
      - series: urlsieve_insertions{job="urlsieve", instance="a", filter="just-full"}
        values: 1000x16
      - series: urlsieve_expected_insertions{job="urlsieve", instance="a", filter="just-full"}
        values: 1000x16
    alert_rule_test:
      - {alertname: UrlsieveFilterPastExpectedCount, eval_time: 14m, exp_alerts: []}
      - alertname: UrlsieveFilterPastExpectedCount
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, job: urlsieve, filter: seen}
            exp_annotations:
              summary: The filter seen holds 120% of its expected count.
              description: It goes on growing, and takes more memory. Replace it with a larger one.
      - {alertname: UrlsieveFilterPastExpectedCount, eval_time: 16m, exp_alerts: []}

  - name: memory, for each member and budget
    interval: 1m
    input_series:
      - series: urlsieve_budget_used_bytes{job="urlsieve", instance="a", budget="filters"}
        values: 900x5 500
      - series: urlsieve_budget_limit_bytes{job="urlsieve", instance="a", budget="filters"}
        values: 1000x6
      - series: urlsieve_budget_used_bytes{job="urlsieve", instance="b", budget="filters"}
        values: 840x6
      - series: urlsieve_budget_limit_bytes{job="urlsieve", instance="b", budget="filters"}
        values: 1000x6
    alert_rule_test:
      - {alertname: UrlsieveMemoryNearBudget, eval_time: 4m, exp_alerts: []}
      - alertname: UrlsieveMemoryNearBudget
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: warning, job: urlsieve, instance: a, budget: filters}
            exp_annotations:
              summary: a uses 90% of its filters budget.
              description: Adds are refused once it is full. Restart with a larger heap.
      - {alertname: UrlsieveMemoryNearBudget, eval_time: 6m, exp_alerts: []}

  - name: stale by its own interval, and only if no member knows better
    interval: 1m
    input_series:
      - series: urlsieve_feed_age_seconds{job="urlsieve", instance="a", filter="blacklist", source="minutely"}
        values: 0+60x14 0
      - series: urlsieve_feed_interval_seconds{job="urlsieve", instance="a", filter="blacklist", source="minutely"}
        values: 60x15
      - series: urlsieve_feed_age_seconds{job="urlsieve", instance="a", filter="blacklist", source="daily"}
        values: 80000+60x15
      - series: urlsieve_feed_interval_seconds{job="urlsieve", instance="a", filter="blacklist", source="daily"}
        values: 86400x15
      - series: urlsieve_feed_age_seconds{job="urlsieve", instance="a", filter="blacklist", source="hourly"}
        values: 0+60x15
      - series: urlsieve_feed_interval_seconds{job="urlsieve", instance="a", filter="blacklist", source="hourly"}
        values: 3600x15
      - series: urlsieve_feed_age_seconds{job="urlsieve", instance="b", filter="blacklist", source="hourly"}
        values: 80000+60x15
      - series: urlsieve_feed_interval_seconds{job="urlsieve", instance="b", filter="blacklist", source="hourly"}
        values: 3600x15
    alert_rule_test:
      - {alertname: UrlsieveFeedStale, eval_time: 13m, exp_alerts: []}
      - alertname: UrlsieveFeedStale
        eval_time: 14m
        exp_alerts:
          - exp_labels: {severity: warning, job: urlsieve, filter: blacklist, source: minutely}
            exp_annotations:
              summary: The feed minutely of blacklist is over three intervals old.
              description: Its old rules still apply. The filter's list of sources gives the reason.
      - {alertname: UrlsieveFeedStale, eval_time: 15m, exp_alerts: []}

  - name: a held feed at once, and one that never loads after five minutes
    interval: 1m
    input_series:
      - series: urlsieve_feed_held{job="urlsieve", instance="a", filter="blacklist", source="ads"}
        values: 0 1x5
      - series: urlsieve_feed_awaited{job="urlsieve", instance="a", filter="blacklist", source="malware"}
        values: 1x6
    alert_rule_test:
      - {alertname: UrlsieveFeedHeld, eval_time: 0m, exp_alerts: []}
      - alertname: UrlsieveFeedHeld
        eval_time: 1m
        exp_alerts:
          - exp_labels: {severity: warning, job: urlsieve, filter: blacklist, source: ads}
            exp_annotations:
              summary: The feed ads of blacklist has shrunk too much, and is held.
              description: Its old rules still apply. If the new list is right, refresh it with acceptShrink=true.
      - {alertname: UrlsieveFeedNeverLoaded, eval_time: 4m, exp_alerts: []}
      - alertname: UrlsieveFeedNeverLoaded
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: critical, job: urlsieve, filter: blacklist, source: malware}
            exp_annotations:
              summary: blacklist calls no URL clean, as its feed malware has never loaded.
              description: The filter's list of sources gives the reason.

  - name: failing storage, but not one failed write
    interval: 1m
    input_series:
      - series: urlsieve_storage_failing{job="urlsieve", instance="a", filter="seen"}
        values: 0 1 1 0
      - series: urlsieve_storage_failing{job="urlsieve", instance="b", filter="seen"}
        values: 0 0 1 0
    alert_rule_test:
      - {alertname: UrlsieveStorageFailing, eval_time: 1m, exp_alerts: []}
      - alertname: UrlsieveStorageFailing
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: critical, job: urlsieve, instance: a, filter: seen}
            exp_annotations:
              summary: a can't write the filter seen.
              description: Free space or repair the disk. Writes resume by themselves.
      - {alertname: UrlsieveStorageFailing, eval_time: 3m, exp_alerts: []}

  - name: unavailable filters
    interval: 1m
    input_series:
      - series: urlsieve_unavailable_filters{job="urlsieve", instance="a"}
        values: 2 2 0
      - series: urlsieve_unavailable_filters{job="urlsieve", instance="b"}
        values: 0 0 0
    alert_rule_test:
      - {alertname: UrlsieveFiltersUnavailable, eval_time: 0m, exp_alerts: []}
      - alertname: UrlsieveFiltersUnavailable
        eval_time: 1m
        exp_alerts:
          - exp_labels: {severity: critical, job: urlsieve, instance: a}
            exp_annotations:
              summary: a can't open 2 of its filters.
              description: Calls to them are a 503 that names the damaged file, or the heap that is needed.
      - {alertname: UrlsieveFiltersUnavailable, eval_time: 2m, exp_alerts: []}

  - name: a missing member, once for a cluster, but not a quick restart
    interval: 1m
    input_series:
      - series: urlsieve_cluster_members{job="urlsieve", instance="a", state="down"}
        values: 1x5 0
      - series: urlsieve_cluster_members{job="urlsieve", instance="a", state="up"}
        values: 2x5 3
      - series: urlsieve_cluster_members{job="urlsieve", instance="b", state="down"}
        values: 1x5 0
      - series: urlsieve_cluster_members{job="urlsieve", instance="c", state="down"}
        values: NaN NaN NaN NaN NaN NaN 0
      - series: urlsieve_cluster_members{job="urlsieve-other", instance="d", state="down"}
        values: 0 0 0 1 1 1 0
    alert_rule_test:
      - {alertname: UrlsieveMemberMissing, eval_time: 4m, exp_alerts: []}
      - alertname: UrlsieveMemberMissing
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: warning, job: urlsieve}
            exp_annotations:
              summary: The cluster urlsieve lacks 1 of its members.
              description: Another failure may stop it. Start or replace those that GET /v1/cluster shows as down.
      - {alertname: UrlsieveMemberMissing, eval_time: 6m, exp_alerts: []}

  - name: a member that isn't serving
    interval: 1m
    input_series:
      - series: urlsieve_cluster_serving{job="urlsieve", instance="a"}
        values: 0x5 1
      - series: urlsieve_cluster_serving{job="urlsieve", instance="b"}
        values: 1x6
    alert_rule_test:
      - {alertname: UrlsieveMemberNotServing, eval_time: 4m, exp_alerts: []}
      - alertname: UrlsieveMemberNotServing
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: critical, job: urlsieve, instance: a}
            exp_annotations:
              summary: a is running, but answers no calls.
              description: Its readiness probe gives the reason.
      - {alertname: UrlsieveMemberNotServing, eval_time: 6m, exp_alerts: []}

  - name: a failing scrape, but not another service's
    interval: 1m
    input_series:
      - series: up{job="urlsieve", instance="a"}
        values: 0x5 1
      - series: up{job="urlsieve", instance="b"}
        values: 1x6
      - series: up{job="node", instance="a"}
        values: 0x6
    alert_rule_test:
      - {alertname: UrlsieveScrapeFailing, eval_time: 4m, exp_alerts: []}
      - alertname: UrlsieveScrapeFailing
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: critical, job: urlsieve, instance: a}
            exp_annotations:
              summary: a can't be scraped.
              description: It is down or refuses the key. Prometheus's list of targets says which.
      - {alertname: UrlsieveScrapeFailing, eval_time: 6m, exp_alerts: []}
