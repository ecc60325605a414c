openapi: 3.0.3
info:
  title: urlsieve
  version: "1"
  description: Is this URL blacklisted? Has my crawler seen it?
servers:
  - url: /
security:
  - {}
  - apiKey: []
  - bearer: []
tags:
  - name: URLs
  - name: Queue
  - name: Blacklists
  - name: Filters
  - name: Cluster
paths:
  /v1/filters/{name}/add:
    post:
      tags: [URLs]
      operationId: add
      summary: Add one URL or a batch
      description: An atomic test-and-set. Among all callers, at most one is told that a URL is new.
      parameters:
        - $ref: "#/components/parameters/name"
        - $ref: "#/components/parameters/scope"
        - $ref: "#/components/parameters/action"
        - $ref: "#/components/parameters/important"
        - $ref: "#/components/parameters/reason"
        - $ref: "#/components/parameters/ttl"
        - $ref: "#/components/parameters/force"
        - $ref: "#/components/parameters/category"
        - $ref: "#/components/parameters/idempotencyKey"
        - $ref: "#/components/parameters/idempotencyRelease"
      requestBody:
        $ref: "#/components/requestBodies/Urls"
      responses:
        "200":
          description: Whether each URL was new
          content:
            application/json:
              schema:
                oneOf:
                  - $ref: "#/components/schemas/AddedOne"
                  - $ref: "#/components/schemas/AddedBatch"
            text/plain:
              schema: {$ref: "#/components/schemas/Lines"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/filters/{name}/check:
    get:
      tags: [URLs]
      operationId: checkOne
      summary: Check one URL
      parameters:
        - $ref: "#/components/parameters/checked"
        - $ref: "#/components/parameters/explain"
        - {name: url, in: query, required: true, schema: {type: string}, example: "https://example.com/a"}
      responses:
        "200":
          description: Whether the URL was seen or, on a blacklist, is blocked
          content:
            application/json:
              schema: {$ref: "#/components/schemas/CheckedOne"}
            text/plain:
              schema: {$ref: "#/components/schemas/Lines"}
        default: {$ref: "#/components/responses/Problem"}
    post:
      tags: [URLs]
      operationId: check
      summary: Check one URL or a batch
      parameters:
        - $ref: "#/components/parameters/checked"
        - $ref: "#/components/parameters/explain"
      requestBody:
        $ref: "#/components/requestBodies/Urls"
      responses:
        "200":
          description: Whether each URL was seen or, on a blacklist, is blocked
          content:
            application/json:
              schema:
                oneOf:
                  - $ref: "#/components/schemas/CheckedOne"
                  - $ref: "#/components/schemas/CheckedBatch"
            text/plain:
              schema: {$ref: "#/components/schemas/Lines"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/filters/{name}/remove:
    post:
      tags: [URLs]
      operationId: remove
      summary: Remove one URL or a batch
      parameters:
        - $ref: "#/components/parameters/name"
        - $ref: "#/components/parameters/scope"
        - $ref: "#/components/parameters/action"
        - $ref: "#/components/parameters/force"
        - $ref: "#/components/parameters/idempotencyKey"
        - $ref: "#/components/parameters/idempotencyRelease"
      requestBody:
        $ref: "#/components/requestBodies/Urls"
      responses:
        "200":
          description: Whether each URL was there
          content:
            application/json:
              schema:
                oneOf:
                  - $ref: "#/components/schemas/RemovedOne"
                  - $ref: "#/components/schemas/RemovedBatch"
            text/plain:
              schema: {$ref: "#/components/schemas/Lines"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/filters/{name}/import:
    post:
      tags: [URLs]
      operationId: import
      summary: Add a file of any length
      parameters:
        - $ref: "#/components/parameters/name"
        - $ref: "#/components/parameters/scope"
        - $ref: "#/components/parameters/action"
        - $ref: "#/components/parameters/important"
        - $ref: "#/components/parameters/reason"
        - $ref: "#/components/parameters/ttl"
        - $ref: "#/components/parameters/force"
        - $ref: "#/components/parameters/category"
        - $ref: "#/components/parameters/column"
        - $ref: "#/components/parameters/members"
      requestBody:
        $ref: "#/components/requestBodies/File"
      responses:
        "200":
          description: What became of the file's lines
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Imported"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/filters/{name}/sample:
    get:
      tags: [URLs]
      operationId: sample
      summary: Draw distinct URLs at random
      parameters:
        - $ref: "#/components/parameters/name"
        - {name: count, in: query, schema: {type: integer, default: 10, minimum: 0, maximum: 100000}}
      responses:
        "200":
          description: URLs without their user names and passwords
          content:
            application/json:
              schema: {$ref: "#/components/schemas/UrlList"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/filters/{name}/queue/add:
    post:
      tags: [Queue]
      operationId: enqueue
      summary: Mark URLs as seen, and queue the new ones in the same step
      parameters:
        - $ref: "#/components/parameters/name"
        - {name: force, in: query, description: Queue a seen URL too unless it is unfinished, schema: {type: boolean}}
        - {name: priority, in: query, description: For items with none of their own, schema: {type: integer}}
        - $ref: "#/components/parameters/idempotencyKey"
        - $ref: "#/components/parameters/idempotencyRelease"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf: [{$ref: "#/components/schemas/OneUrl"}, {$ref: "#/components/schemas/UrlList"}, {$ref: "#/components/schemas/NewItems"}]
          text/plain:
            schema: {type: string, description: One URL a line}
      responses:
        "200":
          description: Whether each URL was queued
          content:
            application/json:
              schema: {oneOf: [{$ref: "#/components/schemas/AddedOne"}, {$ref: "#/components/schemas/AddedBatch"}]}
        default: {$ref: "#/components/responses/Problem"}
  /v1/filters/{name}/queue/take:
    post:
      tags: [Queue]
      operationId: take
      summary: Lease waiting items
      parameters:
        - $ref: "#/components/parameters/name"
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Take"}
      responses:
        "200":
          description: The items, if any
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Items"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/filters/{name}/queue/done:
    post:
      tags: [Queue]
      operationId: done
      summary: Take finished items out of the queue
      parameters:
        - $ref: "#/components/parameters/name"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Ids"}
      responses:
        "200":
          description: How many left
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Changed"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/filters/{name}/queue/release:
    post:
      tags: [Queue]
      operationId: release
      summary: End leases, so that their items wait again
      parameters:
        - $ref: "#/components/parameters/name"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Release"}
      responses:
        "200":
          description: How many ended
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Changed"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/filters/{name}/queue/renew:
    post:
      tags: [Queue]
      operationId: renew
      summary: Make leases last longer
      parameters:
        - $ref: "#/components/parameters/name"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Renew"}
      responses:
        "200":
          description: How many were renewed
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Changed"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/filters/{name}/queue:
    get:
      tags: [Queue]
      operationId: queue
      summary: Count the unfinished items
      parameters:
        - $ref: "#/components/parameters/name"
      responses:
        "200":
          description: The counts
          content:
            application/json:
              schema: {$ref: "#/components/schemas/QueueCounts"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/filters/{name}/queue/failed:
    get:
      tags: [Queue]
      operationId: failed
      summary: List the failed items
      parameters:
        - $ref: "#/components/parameters/name"
        - {name: cursor, in: query, schema: {type: string}}
        - {name: limit, in: query, schema: {type: integer, default: 100, minimum: 1, maximum: 1000}}
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Items"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/filters/{name}/queue/retry:
    post:
      tags: [Queue]
      operationId: retry
      summary: Queue every failed item again
      parameters:
        - $ref: "#/components/parameters/name"
      responses:
        "200":
          description: How many had failed
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Changed"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/filters/{name}/profile:
    get:
      tags: [URLs]
      operationId: profile
      summary: What a seen-set mostly holds
      parameters:
        - $ref: "#/components/parameters/name"
      responses:
        "200":
          description: Shares of its sample
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Profile"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/filters/{name}/clear:
    post:
      tags: [Filters]
      operationId: clear
      summary: Empty a filter in one step, and change the settings that the body gives
      parameters:
        - $ref: "#/components/parameters/name"
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Settings"}
      responses:
        "200": {$ref: "#/components/responses/Stats"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/filters/{name}/rules:
    get:
      tags: [Blacklists]
      operationId: rules
      summary: Page through the rules
      parameters:
        - $ref: "#/components/parameters/blacklist"
        - {name: q, in: query, description: Part of a pattern or a reason or an entry as it was typed, schema: {type: string}}
        - {name: order, in: query, schema: {type: string, enum: [pattern, newest]}}
        - {name: source, in: query, schema: {type: string}}
        - {name: cursor, in: query, description: The last page's nextCursor, schema: {type: string}}
        - {name: limit, in: query, schema: {type: integer, default: 100, minimum: 1, maximum: 1000}}
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema:
                type: object
                properties:
                  rules: {type: array, items: {$ref: "#/components/schemas/Rule"}}
                  nextCursor: {type: string, nullable: true}
        default: {$ref: "#/components/responses/Problem"}
  /v1/filters/{name}/sources:
    get:
      tags: [Blacklists]
      operationId: sources
      summary: List the sources
      parameters:
        - $ref: "#/components/parameters/blacklist"
      responses:
        "200":
          description: The manual source, then the others by name
          content:
            application/json:
              schema:
                type: object
                properties:
                  sources: {type: array, items: {$ref: "#/components/schemas/Source"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/filters/{name}/sources/{source}:
    put:
      tags: [Blacklists]
      operationId: replaceSource
      summary: Replace a source's rules with a feed, all at once
      parameters:
        - $ref: "#/components/parameters/blacklist"
        - $ref: "#/components/parameters/source"
        - $ref: "#/components/parameters/scope"
        - $ref: "#/components/parameters/action"
        - $ref: "#/components/parameters/important"
        - $ref: "#/components/parameters/force"
        - $ref: "#/components/parameters/column"
        - $ref: "#/components/parameters/members"
        - $ref: "#/components/parameters/category"
        - {name: mode, in: query, schema: {$ref: "#/components/schemas/Mode"}}
        - {name: dryRun, in: query, description: Reports what would change and changes nothing, schema: {type: boolean}}
      requestBody:
        $ref: "#/components/requestBodies/File"
      responses:
        "200":
          description: What became of the feed's lines
          content:
            application/json:
              schema:
                type: object
                properties:
                  rules: {type: integer, format: int64}
                  action: {type: string, enum: [block, allow], description: allow for an allow list}
                  warnings: {$ref: "#/components/schemas/Warnings"}
                  skipped: {type: integer, format: int64}
                  errors: {$ref: "#/components/schemas/LineErrors"}
                  category: {type: string}
                  mode: {$ref: "#/components/schemas/Mode"}
                  added: {type: integer, format: int64, description: In a dry run}
                  dropped: {type: integer, format: int64, description: In a dry run}
                  addedRules: {type: array, description: The first 100, items: {$ref: "#/components/schemas/Rule"}}
                  droppedRules: {type: array, description: The first 100, items: {$ref: "#/components/schemas/Rule"}}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      tags: [Blacklists]
      operationId: dropSource
      summary: Drop a source and its rules
      description: A source with a subscription is a 409.
      parameters:
        - $ref: "#/components/parameters/blacklist"
        - $ref: "#/components/parameters/source"
      responses:
        "204": {description: Dropped}
        default: {$ref: "#/components/responses/Problem"}
  /v1/filters/{name}/sources/{source}/refresh:
    post:
      tags: [Blacklists]
      operationId: refreshSource
      summary: Fetch a subscribed feed now
      description: A refresh that is held is a 409, and one that fails a 502.
      parameters:
        - $ref: "#/components/parameters/blacklist"
        - $ref: "#/components/parameters/source"
        - $ref: "#/components/parameters/acceptShrink"
      responses:
        "200":
          description: The source as it is now
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Source"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/filters/{name}/sources/{source}/rollback:
    post:
      tags: [Blacklists]
      operationId: rollBackSource
      summary: Bring back the edition before, and pause the subscription
      parameters:
        - $ref: "#/components/parameters/blacklist"
        - $ref: "#/components/parameters/source"
      responses:
        "200":
          description: The source as it is now
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Source"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/filters/{name}/sources/{source}/pause:
    post:
      tags: [Blacklists]
      operationId: pauseSource
      summary: Stop a subscription's refreshes
      parameters:
        - $ref: "#/components/parameters/blacklist"
        - $ref: "#/components/parameters/source"
      responses:
        "200":
          description: The source as it is now
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Source"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/filters/{name}/sources/{source}/resume:
    post:
      tags: [Blacklists]
      operationId: resumeSource
      summary: Let a paused subscription follow its feed again
      parameters:
        - $ref: "#/components/parameters/blacklist"
        - $ref: "#/components/parameters/source"
      responses:
        "200":
          description: The source as it is now
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Source"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/filters/{name}/subscriptions:
    get:
      tags: [Blacklists]
      operationId: subscriptions
      summary: List the subscriptions
      parameters:
        - $ref: "#/components/parameters/blacklist"
      responses:
        "200":
          description: By source
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Subscriptions"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/filters/{name}/subscriptions/{source}:
    get:
      tags: [Blacklists]
      operationId: subscription
      summary: Show a subscription
      parameters:
        - $ref: "#/components/parameters/blacklist"
        - $ref: "#/components/parameters/source"
      responses:
        "200":
          description: Its settings without the secrets
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Subscription"}
        default: {$ref: "#/components/responses/Problem"}
    put:
      tags: [Blacklists]
      operationId: subscribe
      summary: Load a source from a web address, and keep it current
      description: It is accepted only once its feed has loaded. A feed that fails is a 502.
      parameters:
        - $ref: "#/components/parameters/blacklist"
        - $ref: "#/components/parameters/source"
        - $ref: "#/components/parameters/acceptShrink"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/FeedSettings"}
      responses:
        "200":
          description: It replaced another
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Subscription"}
        "201":
          description: It is new
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Subscription"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      tags: [Blacklists]
      operationId: unsubscribe
      summary: End a subscription, and keep its rules
      parameters:
        - $ref: "#/components/parameters/blacklist"
        - $ref: "#/components/parameters/source"
      responses:
        "204": {description: Ended}
        default: {$ref: "#/components/responses/Problem"}
  /v1/filters/{name}/policies:
    get:
      tags: [Blacklists]
      operationId: policies
      summary: List the policies
      parameters:
        - $ref: "#/components/parameters/blacklist"
      responses:
        "200":
          description: By name
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Policies"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/filters/{name}/policies/{policy}:
    get:
      tags: [Blacklists]
      operationId: policy
      summary: Show a policy
      parameters:
        - $ref: "#/components/parameters/blacklist"
        - $ref: "#/components/parameters/policy"
      responses:
        "200":
          description: The policy
          content:
            application/json:
              schema: {$ref: "#/components/schemas/NamedPolicy"}
        default: {$ref: "#/components/responses/Problem"}
    put:
      tags: [Blacklists]
      operationId: putPolicy
      summary: Choose the rules that checks through name@policy use
      parameters:
        - $ref: "#/components/parameters/blacklist"
        - $ref: "#/components/parameters/policy"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Policy"}
      responses:
        "200":
          description: It replaced another
          content:
            application/json:
              schema: {$ref: "#/components/schemas/NamedPolicy"}
        "201":
          description: It is new
          content:
            application/json:
              schema: {$ref: "#/components/schemas/NamedPolicy"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      tags: [Blacklists]
      operationId: deletePolicy
      summary: Delete a policy
      parameters:
        - $ref: "#/components/parameters/blacklist"
        - $ref: "#/components/parameters/policy"
      responses:
        "204": {description: Deleted}
        default: {$ref: "#/components/responses/Problem"}
  /v1/filters/{name}/scan:
    post:
      tags: [Blacklists]
      operationId: scan
      summary: Check the links in a post or an e-mail
      parameters:
        - $ref: "#/components/parameters/checked"
        - $ref: "#/components/parameters/explain"
      requestBody:
        required: true
        content:
          text/plain:
            schema: {type: string}
          text/html:
            schema: {type: string}
      responses:
        "200":
          description: Each link with its verdict
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Scanned"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/filters/{name}/hits:
    get:
      tags: [Blacklists]
      operationId: hits
      summary: List the latest 100 blocks
      parameters:
        - $ref: "#/components/parameters/blacklist"
      responses:
        "200":
          description: Newest first
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Hits"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/filters/{name}/rules/export:
    get:
      tags: [Blacklists]
      operationId: exportRules
      summary: Stream the rules as a CSV that imports back
      parameters:
        - $ref: "#/components/parameters/blacklist"
        - {name: source, in: query, description: By default all that are enforced, schema: {type: string}}
      responses:
        "200":
          description: One row a rule
          content:
            text/csv:
              schema: {type: string}
        default: {$ref: "#/components/responses/Problem"}
  /v1/filters/{name}/gate/nginx:
    get:
      tags: [Blacklists]
      operationId: nginxGate
      summary: Give nginx a verdict
      description: It answers any method alike, and ignores its own query string.
      parameters:
        - $ref: "#/components/parameters/checked"
        - {name: X-Original-URL, in: header, required: true, schema: {type: string}}
      responses:
        "200": {description: Let it through}
        default: {$ref: "#/components/responses/Problem"}
  /v1/filters/{name}/gate/forwarded:
    get:
      tags: [Blacklists]
      operationId: forwardedGate
      summary: Give Caddy or Traefik a verdict
      description: It answers any method alike, and ignores its own query string.
      parameters:
        - $ref: "#/components/parameters/checked"
        - {name: X-Forwarded-Host, in: header, required: true, schema: {type: string}}
        - {name: X-Forwarded-Uri, in: header, required: true, schema: {type: string}}
      responses:
        "200": {description: Let it through}
        default: {$ref: "#/components/responses/Problem"}
  /v1/filters:
    get:
      tags: [Filters]
      operationId: list
      summary: List the filters
      responses:
        "200":
          description: Each filter's stats
          content:
            application/json:
              schema:
                type: object
                properties:
                  filters: {type: array, items: {$ref: "#/components/schemas/Stats"}}
                  unavailable: {type: array, description: Why stored filters could not be opened, items: {type: string}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/filters/{name}:
    put:
      tags: [Filters]
      operationId: create
      summary: Create a filter
      parameters:
        - $ref: "#/components/parameters/name"
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Settings"}
            example: {expectedInsertions: 1000000, falsePositiveRate: 0.001}
      responses:
        "200": {$ref: "#/components/responses/Stats"}
        "201": {$ref: "#/components/responses/Stats"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      tags: [Filters]
      operationId: delete
      summary: Delete a filter
      parameters:
        - $ref: "#/components/parameters/name"
      responses:
        "204": {description: Deleted}
        default: {$ref: "#/components/responses/Problem"}
  /v1/filters/{name}/stats:
    get:
      tags: [Filters]
      operationId: stats
      summary: Get a filter's settings, size and error
      parameters:
        - $ref: "#/components/parameters/name"
      responses:
        "200": {$ref: "#/components/responses/Stats"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/filters/{name}/backup:
    get:
      tags: [Filters]
      operationId: backup
      summary: Download a filter as one checksummed file
      parameters:
        - $ref: "#/components/parameters/name"
      responses:
        "200":
          description: Every write acknowledged before the call, and perhaps later ones
          content:
            application/octet-stream:
              schema: {type: string, format: binary}
        default: {$ref: "#/components/responses/Problem"}
  /v1/filters/{name}/restore:
    post:
      tags: [Filters]
      operationId: restore
      summary: Create a filter from a backup
      parameters:
        - $ref: "#/components/parameters/name"
      requestBody:
        $ref: "#/components/requestBodies/File"
      responses:
        "201": {$ref: "#/components/responses/Stats"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/sizing:
    get:
      tags: [Filters]
      operationId: sizing
      summary: Work out a filter's size without creating it
      parameters:
        - {name: expectedInsertions, in: query, schema: {type: integer, format: int64}, example: 1000000}
        - {name: falsePositiveRate, in: query, schema: {type: number}, example: 0.001}
        - {name: ttl, in: query, schema: {type: string}}
        - {name: kind, in: query, schema: {type: string, enum: [dedup, blacklist]}}
      responses:
        "200":
          description: The size, and the error at expectedInsertions
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Sizing"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/cluster:
    get:
      tags: [Cluster]
      operationId: cluster
      summary: The members, and whether data is moving. A single node answers 404
      responses:
        "200":
          description: The cluster as this member sees it
          content:
            application/json:
              schema:
                type: object
                properties:
                  settled: {type: boolean}
                  self: {type: string}
                  members:
                    type: array
                    items:
                      type: object
                      properties:
                        id: {type: string}
                        address: {type: string}
                        up: {type: boolean}
                        virtualNodes: {type: integer}
                        share: {type: number}
        default: {$ref: "#/components/responses/Problem"}
  /v1/cluster/members/{id}:
    delete:
      tags: [Cluster]
      operationId: removeMember
      summary: Take a running member out, or give up on a dead one
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
        - {name: acceptDataLoss, in: query, schema: {type: boolean}}
      responses:
        "204": {description: It is out. The rest copy its data until the cluster is settled}
        default: {$ref: "#/components/responses/Problem"}
components:
  securitySchemes:
    apiKey: {type: apiKey, in: header, name: X-API-Key}
    bearer: {type: http, scheme: bearer}
  parameters:
    idempotencyKey:
      name: Idempotency-Key
      in: header
      description: For 5 minutes, a repeat with this key gets the first answer again.
      schema: {type: string}
    idempotencyRelease:
      name: Idempotency-Release
      in: header
      description: Beside an Idempotency-Key, the key of an earlier call that won't be repeated and may be forgotten.
      schema: {type: string}
    name:
      name: name
      in: path
      required: true
      schema: {type: string, pattern: "^[A-Za-z0-9][A-Za-z0-9_.:-]{0,127}$"}
      example: seen
    blacklist: {name: name, in: path, required: true, schema: {type: string}, example: blacklist}
    source: {name: source, in: path, required: true, schema: {type: string}, example: ads}
    checked:
      name: name
      in: path
      required: true
      description: A filter's name, or a blacklist's with a policy, as in blacklist@staff
      schema: {type: string}
      example: blacklist
    policy: {name: policy, in: path, required: true, schema: {type: string}, example: staff}
    explain: {name: explain, in: query, description: Has a blacklist list every rule that applies, schema: {type: boolean}}
    category: {name: category, in: query, description: What kind of thing the rules block, schema: {type: string, maxLength: 64}}
    acceptShrink: {name: acceptShrink, in: query, description: Takes the feed however many rules it drops, schema: {type: boolean}}
    scope:
      name: scope
      in: query
      description: For blacklists, like action, important, reason, ttl, force and category. All can be JSON or form fields too. A seen-set's remove takes host or domain, to forget whole sites.
      schema: {$ref: "#/components/schemas/Scope"}
    action: {name: action, in: query, schema: {type: string, enum: [block, allow]}}
    important:
      name: important
      in: query
      description: Lets an allow for a site overrule feeds' blocks on its pages too
      schema: {type: boolean}
    reason: {name: reason, in: query, schema: {type: string, maxLength: 500}}
    ttl: {name: ttl, in: query, description: How long the rule lasts, schema: {type: string}}
    force:
      name: force
      in: query
      description: Lets a rule cover a whole registry suffix, or a vast range
      schema: {type: boolean}
    column:
      name: column
      in: query
      description: A table's column or field, as a name, a number from 1 or a dotted path. "line" takes each line whole
      schema: {type: string}
    members: {name: members, in: query, description: A glob that chooses an archive's files, schema: {type: string}}
  requestBodies:
    Urls:
      required: true
      content:
        application/json:
          schema:
            oneOf:
              - $ref: "#/components/schemas/OneUrl"
              - $ref: "#/components/schemas/UrlList"
          example: {urls: ["https://example.com/a", "https://example.com/b"]}
        text/plain:
          schema: {type: string, description: One URL a line}
          example: "https://example.com/a\nhttps://example.com/b\n"
        application/x-www-form-urlencoded:
          schema: {$ref: "#/components/schemas/OneUrl"}
    File:
      required: true
      description: Compression and archives are known by their first bytes, and a byte order mark names the encoding.
      content:
        application/octet-stream:
          schema: {type: string, format: binary}
  responses:
    Stats:
      description: The filter's stats
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Stats"}
    Problem:
      description: A refusal, whose detail says what to change
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
  schemas:
    OneUrl:
      type: object
      required: [url]
      properties:
        url: {type: string}
    UrlList:
      type: object
      required: [urls]
      properties:
        urls: {type: array, maxItems: 100000, items: {type: string}}
    Lines:
      type: string
      description: "One line an item: 1 for yes, 0 for no, - for invalid"
    AddedOne:
      type: object
      required: [url, added]
      properties:
        url: {type: string, description: As normalised}
        added: {type: boolean}
        scope: {type: string, description: The scope that a blacklist applied}
        updated: {type: boolean, description: The rule was there and this call altered it}
        overriddenBy: {$ref: "#/components/schemas/Rule"}
    CheckedOne:
      type: object
      required: [url, present]
      properties:
        url: {type: string, description: As normalised}
        present: {type: boolean}
        rule: {$ref: "#/components/schemas/Rule"}
        matches: {$ref: "#/components/schemas/Matches"}
        unwrapped: {type: string, description: The URL that a wrapper leads to}
        reason: {type: string, description: Why a blacklist blocked a URL that it could not read}
    AddedBatch:
      type: object
      required: [results]
      properties:
        added: {type: integer}
        duplicates: {type: integer}
        updated: {type: array, description: The indexes of rules that were altered, items: {type: integer}}
        overridden: {$ref: "#/components/schemas/IndexedRules"}
        invalid: {type: integer}
        results: {$ref: "#/components/schemas/Results"}
        errors: {$ref: "#/components/schemas/ItemErrors"}
    CheckedBatch:
      type: object
      required: [results]
      properties:
        present: {type: integer}
        absent: {type: integer}
        invalid: {type: integer}
        explanations:
          type: array
          description: With explain, for each item that any rule applies to
          items:
            type: object
            properties:
              index: {type: integer}
              matches: {$ref: "#/components/schemas/Matches"}
        results: {$ref: "#/components/schemas/Results"}
        errors: {$ref: "#/components/schemas/ItemErrors"}
    RemovedOne:
      type: object
      required: [url, removed]
      properties:
        url: {type: string, description: As normalised}
        removed: {type: boolean}
        scope: {type: string}
        stillBlockedBy: {$ref: "#/components/schemas/Rule"}
    RemovedBatch:
      type: object
      required: [results]
      properties:
        removed: {type: integer}
        stillBlocked: {$ref: "#/components/schemas/IndexedRules"}
        absent: {type: integer}
        invalid: {type: integer}
        results: {$ref: "#/components/schemas/Results"}
        errors: {$ref: "#/components/schemas/ItemErrors"}
    IndexedRules:
      type: array
      items:
        type: object
        properties:
          index: {type: integer}
          rule: {$ref: "#/components/schemas/Rule"}
    Scope: {type: string, enum: [url, prefix, host, domain, subdomains, range, pattern, regex]}
    Warnings: {type: array, description: Of what may not be as the caller expects, items: {type: string}}
    Results:
      type: array
      description: In the input's order, with null for an invalid item
      items: {type: boolean, nullable: true}
    ItemErrors:
      type: array
      items:
        type: object
        properties:
          index: {type: integer}
          reason: {type: string}
    Imported:
      type: object
      properties:
        added: {type: integer, format: int64}
        duplicates: {type: integer, format: int64}
        updated: {type: integer, format: int64, description: Duplicates that were altered}
        overridden: {type: integer, format: int64, description: Rules that another outranks}
        warnings: {$ref: "#/components/schemas/Warnings"}
        skipped: {type: integer, format: int64}
        errors: {$ref: "#/components/schemas/LineErrors"}
    LineErrors:
      type: array
      description: The first 100 skipped lines
      items:
        type: object
        properties:
          member: {type: string, description: The file in an archive}
          line: {type: integer, format: int64}
          text: {type: string}
          reason: {type: string}
    Rule:
      type: object
      properties:
        pattern: {type: string}
        scope: {$ref: "#/components/schemas/Scope"}
        important: {type: boolean, description: Present only if true}
        action: {type: string, enum: [block, allow]}
        source: {type: string}
        reason: {type: string, nullable: true}
        expiresAt: {type: string, format: date-time, nullable: true}
        category: {type: string}
        mode: {type: string, enum: [monitor], description: Present only if its source is monitored}
        createdAt: {type: string, format: date-time}
        createdBy: {type: string, description: The name of the key that added a manual rule}
    Matches: {type: array, description: With explain. The deciding rule comes first, items: {$ref: "#/components/schemas/Rule"}}
    Mode: {type: string, enum: [enforce, monitor]}
    Source:
      type: object
      properties:
        name: {type: string}
        rules: {type: integer, format: int64}
        action: {type: string, enum: [block, allow], description: allow for an allow list}
        skipped: {type: integer, format: int64, description: Lines that gave no rule}
        errors:
          type: array
          description: The first 10 different reasons for skipping, each with its first line
          items:
            type: object
            properties:
              line: {type: integer, format: int64}
              reason: {type: string}
              count: {type: integer, format: int64}
        lastRefresh: {type: string, format: date-time, nullable: true}
        lastError: {type: string, nullable: true}
        category: {type: string, nullable: true, description: The one that it was given}
        categories: {type: array, description: All that its rules are in, items: {type: string}}
        mode: {$ref: "#/components/schemas/Mode"}
        hits: {type: integer, format: int64, description: Since the service started}
        subscribed: {type: boolean}
        paused: {type: boolean}
        previous:
          type: object
          nullable: true
          description: What a rollback would bring back
          properties:
            rules: {type: integer, format: int64}
            lastRefresh: {type: string, format: date-time}
    FeedSettings:
      type: object
      required: [url]
      properties:
        url: {type: string, description: An http or https address}
        headers: {type: object, additionalProperties: {type: string}}
        interval: {type: string, example: 1h}
        required: {type: boolean}
        maxShrink: {type: number, minimum: 0, maximum: 1}
        category: {type: string}
        mode: {$ref: "#/components/schemas/Mode"}
        scope: {$ref: "#/components/schemas/Scope"}
        action: {type: string, enum: [block, allow]}
        important: {type: boolean}
        force: {type: boolean}
        column: {type: string}
        members: {type: string}
    Subscription:
      type: object
      properties:
        source: {type: string}
        server: {type: string, description: The address as far as its host and port}
        configured: {type: boolean, description: It is set in the configuration}
        interval: {type: string}
        required: {type: boolean}
        maxShrink: {type: number}
        category: {type: string, nullable: true}
        mode: {$ref: "#/components/schemas/Mode"}
        scope: {type: string, nullable: true}
        action: {type: string, enum: [block, allow]}
        important: {type: boolean}
        force: {type: boolean}
        column: {type: string, nullable: true}
        members: {type: string, nullable: true}
        paused: {type: boolean}
        rules: {type: integer, format: int64}
    Subscriptions:
      type: object
      properties:
        subscriptions: {type: array, items: {$ref: "#/components/schemas/Subscription"}}
    Policy:
      type: object
      properties:
        categories: {type: array, items: {type: string}}
        sources: {type: array, items: {type: string}}
    NamedPolicy:
      type: object
      properties:
        name: {type: string}
        categories: {type: array, items: {type: string}}
        sources: {type: array, items: {type: string}}
        warnings: {$ref: "#/components/schemas/Warnings"}
    Policies:
      type: object
      properties:
        policies: {type: array, items: {$ref: "#/components/schemas/NamedPolicy"}}
    Scanned:
      type: object
      required: [blocked, links]
      properties:
        blocked: {type: boolean}
        links:
          type: array
          items:
            type: object
            properties:
              text: {type: string, description: As it stands in the text}
              url: {type: string, description: As normalised}
              present: {type: boolean}
              rule: {$ref: "#/components/schemas/Rule"}
              matches: {$ref: "#/components/schemas/Matches"}
              unwrapped: {type: string}
              reason: {type: string}
    Hit:
      type: object
      properties:
        at: {type: string, format: date-time}
        url: {type: string}
        policy: {type: string}
        rule: {$ref: "#/components/schemas/Rule"}
    Hits:
      type: object
      properties:
        hits: {type: array, items: {$ref: "#/components/schemas/Hit"}}
        monitored: {type: array, description: What monitored sources would have blocked, items: {$ref: "#/components/schemas/Hit"}}
    NewItems:
      type: object
      required: [items]
      properties:
        items:
          type: array
          items:
            type: object
            required: [url]
            properties:
              url: {type: string}
              data: {type: string, nullable: true, description: Up to 64 KiB}
              priority: {type: integer, description: Higher goes first}
    Take:
      type: object
      properties:
        count: {type: integer, default: 100, minimum: 1, maximum: 10000}
        lease: {type: string, default: 5m}
        wait: {type: string, default: 0s, description: The longest wait for a first item. Up to 30s}
    Items:
      type: object
      properties:
        items:
          type: array
          items:
            type: object
            properties:
              id: {type: string}
              url: {type: string}
              data: {type: string, nullable: true}
              attempts: {type: integer, description: Those that have failed so far}
        nextCursor: {type: string, nullable: true, description: Only for the failed items}
    Ids:
      type: object
      required: [ids]
      properties:
        ids: {type: array, items: {type: string}}
    Release:
      allOf:
        - $ref: "#/components/schemas/Ids"
        - type: object
          properties:
            delay: {type: string, default: 0s}
            failed: {type: boolean, default: false, description: It counts as an attempt}
            giveUp: {type: boolean, default: false, description: It is kept as failed at once}
    Renew:
      allOf:
        - $ref: "#/components/schemas/Ids"
        - type: object
          properties:
            lease: {type: string, default: 5m}
    Changed:
      type: object
      properties:
        changed: {type: integer, format: int64}
        errors: {$ref: "#/components/schemas/ItemErrors"}
    QueueCounts:
      type: object
      properties:
        waiting: {type: integer, format: int64}
        leased: {type: integer, format: int64}
        failed: {type: integer, format: int64}
    Share:
      type: object
      properties:
        name: {type: string}
        share: {type: number}
        margin: {type: number, description: At 95% confidence}
        distinctValues: {type: integer, description: Only for a parameter}
        dropParams: {type: array, nullable: true, items: {type: string}, description: The setting that would ignore a parameter}
    Profile:
      type: object
      properties:
        sampled: {type: integer}
        hosts: {type: array, items: {$ref: "#/components/schemas/Share"}}
        shapes: {type: array, items: {$ref: "#/components/schemas/Share"}}
        params: {type: array, items: {$ref: "#/components/schemas/Share"}}
    Settings:
      type: object
      properties:
        kind: {type: string, enum: [dedup, blacklist], default: dedup}
        expectedInsertions: {type: integer, format: int64, description: "n. Default 10,000,000; blacklist 1,000,000"}
        falsePositiveRate: {type: number, description: "P. Default 0.000001; blacklist 0.001"}
        sampleSize: {type: integer, default: 1000, minimum: 0, maximum: 100000}
        normalize: {type: string, enum: [standard, none], default: standard}
        sortQuery: {type: boolean, default: false}
        keepFragment: {type: boolean, default: false}
        dropParams: {type: array, items: {type: string}}
        ttl: {type: string, nullable: true, example: 7d, description: A URL is new again after 1 to 1.25 times this}
        maxAttempts: {type: integer, default: 5, minimum: 1, maximum: 1000, description: After these a queued URL is kept as failed}
        expansion: {type: integer, minimum: 0, maximum: 32768, description: With 0 a seen-set takes no new URL once it holds n. Other values have no effect}
    Stats:
      allOf:
        - $ref: "#/components/schemas/Settings"
        - $ref: "#/components/schemas/Sizing"
        - type: object
          properties:
            name: {type: string}
            insertions: {type: integer, format: int64}
            estimatedFalsePositiveRate: {type: number, description: From the bits really set}
            fillRatio: {type: number}
            queue: {$ref: "#/components/schemas/QueueCounts"}
            layers: {type: array, items: {$ref: "#/components/schemas/Layer"}}
    Layer:
      allOf:
        - $ref: "#/components/schemas/Sizing"
        - type: object
          properties:
            insertions: {type: integer, format: int64}
            setBits: {type: integer, format: int64}
            estimatedFalsePositiveRate: {type: number}
    Sizing:
      type: object
      properties:
        bits: {type: integer, format: int64, description: m}
        hashFunctions: {type: integer, description: k}
        memoryBytes: {type: integer, format: int64}
        theoreticalFalsePositiveRate: {type: number, description: (1 - e^(-nk/m))^k}
    Problem:
      type: object
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
