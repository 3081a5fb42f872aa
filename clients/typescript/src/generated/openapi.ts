// Generated from clients/openapi.json by `npm run generate`. Do not edit.

export interface paths {
    "/health": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Check that the API answers. */
        get: operations["health"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tokens": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Mint a token with which one user's browser can rate.
         * @description Needs the scope messages:write.
         */
        post: operations["mint_token"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/conversations/{conversationId}/messages": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List a conversation's messages, by sequence.
         * @description Needs the scope observability:read.
         */
        get: operations["list_messages"];
        put?: never;
        /**
         * Register members and messages. The first call creates the conversation.
         * @description Needs the scope messages:write.
         */
        post: operations["register"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/conversations/{conversationId}/messages/{messageId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Overwrite a message's content, metadata, or generation and context fields. Records keep what they copied.
         * @description Needs the scope messages:write.
         */
        patch: operations["patch_message"];
        trace?: never;
    };
    "/v1/conversations/{conversationId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Hide a conversation at once. Its text, records and counts then go.
         * @description Needs the scope messages:write.
         */
        delete: operations["delete_conversation"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/conversations/{conversationId}/messages/{messageId}/feedback": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read the rater's records on a message, oldest first, and the selected one.
         * @description Needs the scope feedback:write or observability:write or feedback:review.
         */
        get: operations["history"];
        put?: never;
        /**
         * Rate a message. A replay of an idempotency key answers 200 with the original record.
         * @description Needs the scope feedback:write or observability:write or feedback:review.
         */
        post: operations["rate"];
        /**
         * Clear the rater's selection. The history stays.
         * @description Needs the scope feedback:write or observability:write or feedback:review.
         */
        delete: operations["withdraw"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/conversations/{conversationId}/feedback": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read the rater's selections in a conversation.
         * @description Needs the scope feedback:write or observability:write or feedback:review.
         */
        get: operations["selections"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/feedback": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List live records, newest first.
         * @description Needs the scope observability:read.
         */
        get: operations["list_feedback"];
        put?: never;
        /**
         * Create a free-standing record, or replace one through its id. An equal replay answers 200.
         * @description Needs the scope feedback:write or observability:write.
         */
        post: operations["create_feedback"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reviews": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Set the review status of live records. Those that are withdrawn, superseded or unknown are left as they are.
         * @description Needs the scope observability:write or feedback:review.
         */
        post: operations["review"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/deletions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Delete records for good. Unknown ids are passed over.
         * @description Needs the scope observability:delete.
         */
        post: operations["delete_feedback"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/types/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Define a feedback type, or widen its definition.
         * @description Needs the scope observability:write.
         */
        put: operations["define_type"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/import": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Import records with their own timestamps. The call can be repeated.
         * @description Needs the scope observability:write.
         */
        post: operations["import_rows"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/erasures": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Start erasing a user.
         * @description Needs the scope observability:delete.
         */
        post: operations["erase"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/erasures/{erasureId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * See whether an erasure is done, and what it has removed so far.
         * @description Needs the scope observability:delete.
         */
        get: operations["erasure_status"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/me": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Say whose credential this is, and what it may do. A page that opens can have its first lists in the same call.
         * @description Needs the scope messages:write or feedback:write or observability:read or observability:write or observability:delete or feedback:review or admin.
         */
        get: operations["me"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/answers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the answers that were there to rate, newest first, or draw a uniform sample of them.
         * @description Needs the scope observability:read.
         */
        get: operations["list_answers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/changes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List what was added, reviewed and removed after a cursor, in order.
         * @description Needs the scope observability:read.
         */
        get: operations["list_changes"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/analytics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Count live records, by group and over time.
         * @description Needs the scope observability:read.
         */
        get: operations["analytics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/analytics/decision": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Decide between two values of a field, or between before and after a time. Each rater counts once.
         * @description Needs the scope observability:read.
         */
        get: operations["decide"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/analytics/agreement": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Say how far the raters of the same messages agree, or two sources such as people and a judge.
         * @description Needs the scope observability:read.
         */
        get: operations["agreement"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/types": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the built-in and defined types, then those that records merely have had.
         * @description Needs the scope messages:write or feedback:write or observability:read or observability:write or observability:delete or feedback:review or admin.
         */
        get: operations["list_types"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/keys": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the tenant's keys, oldest first. The list can trail a change by about a second.
         * @description Needs the scope admin.
         */
        get: operations["list_keys"];
        put?: never;
        /**
         * Make a secret key, with some of the caller's own scopes.
         * @description Needs the scope admin.
         */
        post: operations["create_key"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/keys/{keyId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Revoke a key, and with it the user tokens that it minted. Every function refuses it within 30 seconds.
         * @description Needs the scope admin.
         */
        delete: operations["revoke_key"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/settings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read how long text is kept, and when that was last applied.
         * @description Needs the scope admin.
         */
        get: operations["get_settings"];
        /**
         * Set how long text is kept, and start removing what is older. Shortening also needs observability:delete.
         * @description Needs the scope admin.
         */
        put: operations["save_settings"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/settings/previews": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Start counting what these periods would remove. That also needs observability:read or observability:delete.
         * @description Needs the scope admin.
         */
        post: operations["start_preview"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/settings/previews/{previewId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a preview's counts so far.
         * @description Needs the scope admin.
         */
        get: operations["get_preview"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/access": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Read a page of a person's data. It is a POST so that their id is in no address.
         * @description Needs the scope observability:read.
         */
        post: operations["access"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the webhooks, oldest first, with how their deliveries are going.
         * @description Needs the scope admin.
         */
        get: operations["list_webhooks"];
        put?: never;
        /**
         * Post events to a URL from now on. This also needs the scope observability:read.
         * @description Needs the scope admin.
         */
        post: operations["create_webhook"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/{webhookId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Remove a webhook. Events that were waiting are not sent.
         * @description Needs the scope admin.
         */
        delete: operations["delete_webhook"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/{webhookId}/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Post a test event at once, and say how the receiver answered.
         * @description Needs the scope admin.
         */
        post: operations["test_webhook"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/alerts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the alerts, oldest first, with their states.
         * @description Needs the scope observability:read.
         */
        get: operations["list_alerts"];
        put?: never;
        /**
         * Check each hour whether the latest votes are worse than usual. This also needs the scope observability:read.
         * @description Needs the scope admin.
         */
        post: operations["create_alert"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/alerts/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Say when such an alert would have fired on the stored votes, and how large a fall it can see.
         * @description Needs the scope observability:read.
         */
        post: operations["preview_alert"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/alerts/{alertId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Remove an alert. One that is firing sends no alert.resolved.
         * @description Needs the scope admin.
         */
        delete: operations["delete_alert"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/openapi.json": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** This document. */
        get: operations["describe"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** Accepted */
        Accepted: Record<string, never>;
        /** AccessRequest */
        AccessRequest: {
            /** Userid */
            userId: string;
            /**
             * Cursor
             * @default null
             */
            cursor?: string | null;
        };
        /** Alert */
        Alert: {
            /** Alertid */
            alertId: string;
            /** Name */
            name: string;
            /** Filters */
            filters: {
                [key: string]: unknown;
            };
            /** Hours */
            hours: number;
            /** Feedbacktype */
            feedbackType: string;
            /** Createdat */
            createdAt: string;
            /**
             * State
             * @enum {string}
             */
            state: "ok" | "firing" | "too_few_raters";
            /** Since */
            since: string;
            /** Checkedat */
            checkedAt: string | null;
            /** Lasterror */
            lastError: string | null;
            firing: components["schemas"]["Firing"] | null;
        };
        /** AlertCreated */
        AlertCreated: {
            /** Alertid */
            alertId: string;
        };
        /** AlertRequest */
        AlertRequest: {
            /** Name */
            name: string;
            /**
             * Filters
             * @description The list's filters, such as {"value": 0}.
             * @default null
             */
            filters?: {
                [key: string]: unknown;
            } | null;
            /**
             * Hours
             * @default 24
             */
            hours?: number;
            /**
             * Idempotencykey
             * @default null
             */
            idempotencyKey?: string | null;
        };
        /** Alerts */
        Alerts: {
            /** Alerts */
            alerts: components["schemas"]["Alert"][];
        };
        /** Analytics */
        Analytics: {
            /** Leftout */
            leftOut: number;
            /** Leftoutisbound */
            leftOutIsBound?: boolean;
            totals: components["schemas"]["Totals"];
            /** Groups */
            groups: components["schemas"]["Group"][];
        };
        /**
         * AnswerPage
         * @description `seed` comes with a sample.
         */
        AnswerPage: {
            /** Answers */
            answers: components["schemas"]["ListedAnswer"][];
            /** Nextcursor */
            nextCursor: string | null;
            /** Seed */
            seed?: string;
        };
        /**
         * Change
         * @description `feedback` is there for all but `removed`.
         */
        Change: {
            /** Id */
            id: string;
            /**
             * Type
             * @enum {string}
             */
            type: "added" | "reviewed" | "removed";
            /** Feedbackid */
            feedbackId: string;
            feedback?: components["schemas"]["FeedbackRecord"];
        };
        /** Changes */
        Changes: {
            /** Changes */
            changes: components["schemas"]["Change"][];
            /** Cursor */
            cursor: string;
            /** Hasmore */
            hasMore: boolean;
        };
        /**
         * Complaints
         * @description The filter that selects a type's complaints.
         */
        Complaints: {
            /** Minvalue */
            minValue?: number;
            /** Maxvalue */
            maxValue?: number;
        };
        /**
         * Decision
         * @description The difference is b's mean minus a's. Its interval holds however often it is looked at.
         */
        Decision: {
            /** Leftout */
            leftOut: number;
            /** Leftoutisbound */
            leftOutIsBound?: boolean;
            a: components["schemas"]["DecisionSide"];
            b: components["schemas"]["DecisionSide"];
            /** Difference */
            difference: number | null;
            /** Interval */
            interval: [
                number,
                number
            ] | null;
            /**
             * Verdict
             * @enum {string}
             */
            verdict: "a_better" | "b_better" | "inconclusive" | "too_few_raters";
            /** Warnings */
            warnings: components["schemas"]["DecisionWarning"][];
        };
        /** DecisionSide */
        DecisionSide: {
            /** Raters */
            raters: number;
            /** Votes */
            votes: number;
            /** Mean */
            mean: number | null;
            /** Interval */
            interval: [
                number,
                number
            ] | null;
            /** Topshare */
            topShare: number | null;
            /** Answers */
            answers: number | null;
            /** Votesperanswer */
            votesPerAnswer: number | null;
        };
        /** DecisionWarning */
        DecisionWarning: {
            /**
             * Code
             * @enum {string}
             */
            code: "rated_shares_differ" | "periods_differ" | "one_rater_dominates" | "sources_mixed" | "raters_unknown";
            /** Message */
            message: string;
        };
        /** Defined */
        Defined: {
            type: components["schemas"]["Type"];
        };
        /**
         * Definition
         * @description What a tenant says about a type. `min`, `max` and `integer` are for a number, and `categories` for a category.
         */
        Definition: {
            /**
             * Kind
             * @enum {string}
             */
            kind: "binary" | "number" | "category";
            /**
             * Min
             * @default null
             */
            min?: number | null;
            /**
             * Max
             * @default null
             */
            max?: number | null;
            /**
             * Integer
             * @default null
             */
            integer?: boolean | null;
            /**
             * Categories
             * @default null
             */
            categories?: string[] | null;
            /**
             * Higherisbetter
             * @default true
             */
            higherIsBetter?: boolean;
            /**
             * Opentousers
             * @default false
             */
            openToUsers?: boolean;
            /**
             * Description
             * @default null
             */
            description?: string | null;
        };
        /** Deleted */
        Deleted: {
            /** Deleted */
            deleted: number;
        };
        /** Deletion */
        Deletion: {
            /** Feedbackids */
            feedbackIds: string[];
        };
        /** ErasureRequest */
        ErasureRequest: {
            /** Userid */
            userId: string;
        };
        /** ErasureStarted */
        ErasureStarted: {
            /** Erasureid */
            erasureId: string;
        };
        /**
         * ErasureStatus
         * @description `removed` is null for an erasure that an earlier release began.
         */
        ErasureStatus: {
            removed: components["schemas"]["Removed"] | null;
            /**
             * Status
             * @enum {string}
             */
            status: "pending" | "done";
        };
        /** Error */
        Error: {
            /** Error */
            error: string;
            /** Code */
            code: string;
        };
        /** FeedbackPage */
        FeedbackPage: {
            /** Feedback */
            feedback: components["schemas"]["FeedbackRecord"][];
            /** Nextcursor */
            nextCursor: string | null;
        };
        /**
         * FeedbackRecord
         * @description One immutable piece of feedback. `prompt` and `completion` come with `include=content`.
         */
        FeedbackRecord: {
            /** Feedbacktype */
            feedbackType: string;
            /** Value */
            value: number | string;
            /**
             * Feedbacksource
             * @default null
             */
            feedbackSource?: string | null;
            /**
             * Reasons
             * @default []
             */
            reasons?: string[];
            /**
             * Comment
             * @default null
             */
            comment?: string | null;
            /**
             * Correction
             * @default null
             */
            correction?: string | null;
            /**
             * Metadata
             * @default null
             */
            metadata?: {
                [key: string]: unknown;
            } | null;
            /**
             * Traceid
             * @default null
             */
            traceId?: string | null;
            /**
             * Spanid
             * @default null
             */
            spanId?: string | null;
            /**
             * Entitytype
             * @default null
             */
            entityType?: string | null;
            /**
             * Entityid
             * @default null
             */
            entityId?: string | null;
            /**
             * Entityname
             * @default null
             */
            entityName?: string | null;
            /**
             * Entityversionid
             * @default null
             */
            entityVersionId?: string | null;
            /**
             * Parententitytype
             * @default null
             */
            parentEntityType?: string | null;
            /**
             * Parententityid
             * @default null
             */
            parentEntityId?: string | null;
            /**
             * Parententityname
             * @default null
             */
            parentEntityName?: string | null;
            /**
             * Parententityversionid
             * @default null
             */
            parentEntityVersionId?: string | null;
            /**
             * Rootentitytype
             * @default null
             */
            rootEntityType?: string | null;
            /**
             * Rootentityid
             * @default null
             */
            rootEntityId?: string | null;
            /**
             * Rootentityname
             * @default null
             */
            rootEntityName?: string | null;
            /**
             * Rootentityversionid
             * @default null
             */
            rootEntityVersionId?: string | null;
            /**
             * Userid
             * @default null
             */
            userId?: string | null;
            /**
             * Organizationid
             * @default null
             */
            organizationId?: string | null;
            /**
             * Resourceid
             * @default null
             */
            resourceId?: string | null;
            /**
             * Runid
             * @default null
             */
            runId?: string | null;
            /**
             * Sessionid
             * @default null
             */
            sessionId?: string | null;
            /**
             * Threadid
             * @default null
             */
            threadId?: string | null;
            /**
             * Requestid
             * @default null
             */
            requestId?: string | null;
            /**
             * Environment
             * @default null
             */
            environment?: string | null;
            /**
             * Servicename
             * @default null
             */
            serviceName?: string | null;
            /**
             * Executionsource
             * @default null
             */
            executionSource?: string | null;
            /**
             * Experimentid
             * @default null
             */
            experimentId?: string | null;
            /**
             * Scope
             * @default null
             */
            scope?: {
                [key: string]: unknown;
            } | null;
            /**
             * Tags
             * @default null
             */
            tags?: string[] | null;
            /**
             * Generationid
             * @default null
             */
            generationId?: string | null;
            /**
             * Attemptid
             * @default null
             */
            attemptId?: string | null;
            /**
             * Modelprovider
             * @default null
             */
            modelProvider?: string | null;
            /**
             * Modelid
             * @default null
             */
            modelId?: string | null;
            /**
             * Executor
             * @default null
             */
            executor?: string | null;
            /**
             * Runtimealias
             * @default null
             */
            runtimeAlias?: string | null;
            /**
             * Framework
             * @default null
             */
            framework?: string | null;
            /**
             * Skills
             * @default null
             */
            skills?: {
                [key: string]: unknown[];
            } | null;
            /**
             * Versionid
             * @default null
             */
            versionId?: string | null;
            /**
             * Versionnumber
             * @default null
             */
            versionNumber?: number | null;
            /** Feedbackid */
            feedbackId: string;
            /**
             * Feedbackuserid
             * @default null
             */
            feedbackUserId?: string | null;
            /**
             * Sourceid
             * @default null
             */
            sourceId?: string | null;
            /**
             * Reviewstatus
             * @default needs-review
             * @enum {string}
             */
            reviewStatus?: "needs-review" | "reviewed";
            /**
             * Timestamp
             * Format: date-time
             */
            timestamp: string;
            /**
             * Conversationid
             * @default null
             */
            conversationId?: string | null;
            /**
             * Messageid
             * @default null
             */
            messageId?: string | null;
            /**
             * Selfreported
             * @default false
             */
            selfReported?: boolean;
            /**
             * Updatedat
             * @description When the system that it was imported from last changed it.
             * @default null
             */
            updatedAt?: string | null;
            /**
             * Source
             * @description The same as feedbackSource.
             * @default null
             */
            source?: string | null;
            /**
             * Prompt
             * @default null
             */
            prompt?: string | null;
            /**
             * Completion
             * @default null
             */
            completion?: string | null;
        };
        /**
         * Firing
         * @description The sides are those of the hour at which it fired.
         */
        Firing: {
            /** At */
            at: string;
            /** Resolvedat */
            resolvedAt: string | null;
            before: components["schemas"]["Side"];
            after: components["schemas"]["Side"];
        };
        /**
         * GivenFeedback
         * @description A free-standing record as a caller gives it. Generation fields come only from a registered message.
         */
        GivenFeedback: {
            /** Feedbacktype */
            feedbackType: string;
            /** Value */
            value: number | string;
            /**
             * Feedbacksource
             * @default null
             */
            feedbackSource?: string | null;
            /**
             * Reasons
             * @default []
             */
            reasons?: string[];
            /**
             * Comment
             * @default null
             */
            comment?: string | null;
            /**
             * Correction
             * @default null
             */
            correction?: string | null;
            /**
             * Metadata
             * @default null
             */
            metadata?: {
                [key: string]: unknown;
            } | null;
            /**
             * Traceid
             * @default null
             */
            traceId?: string | null;
            /**
             * Spanid
             * @default null
             */
            spanId?: string | null;
            /**
             * Entitytype
             * @default null
             */
            entityType?: string | null;
            /**
             * Entityid
             * @default null
             */
            entityId?: string | null;
            /**
             * Entityname
             * @default null
             */
            entityName?: string | null;
            /**
             * Entityversionid
             * @default null
             */
            entityVersionId?: string | null;
            /**
             * Parententitytype
             * @default null
             */
            parentEntityType?: string | null;
            /**
             * Parententityid
             * @default null
             */
            parentEntityId?: string | null;
            /**
             * Parententityname
             * @default null
             */
            parentEntityName?: string | null;
            /**
             * Parententityversionid
             * @default null
             */
            parentEntityVersionId?: string | null;
            /**
             * Rootentitytype
             * @default null
             */
            rootEntityType?: string | null;
            /**
             * Rootentityid
             * @default null
             */
            rootEntityId?: string | null;
            /**
             * Rootentityname
             * @default null
             */
            rootEntityName?: string | null;
            /**
             * Rootentityversionid
             * @default null
             */
            rootEntityVersionId?: string | null;
            /**
             * Userid
             * @default null
             */
            userId?: string | null;
            /**
             * Organizationid
             * @default null
             */
            organizationId?: string | null;
            /**
             * Resourceid
             * @default null
             */
            resourceId?: string | null;
            /**
             * Runid
             * @default null
             */
            runId?: string | null;
            /**
             * Sessionid
             * @default null
             */
            sessionId?: string | null;
            /**
             * Threadid
             * @default null
             */
            threadId?: string | null;
            /**
             * Requestid
             * @default null
             */
            requestId?: string | null;
            /**
             * Environment
             * @default null
             */
            environment?: string | null;
            /**
             * Servicename
             * @default null
             */
            serviceName?: string | null;
            /**
             * Executionsource
             * @default null
             */
            executionSource?: string | null;
            /**
             * Experimentid
             * @default null
             */
            experimentId?: string | null;
            /**
             * Scope
             * @default null
             */
            scope?: {
                [key: string]: unknown;
            } | null;
            /**
             * Tags
             * @default null
             */
            tags?: string[] | null;
            /**
             * Feedbackid
             * @default null
             */
            feedbackId?: string | null;
            /**
             * Feedbackuserid
             * @default null
             */
            feedbackUserId?: string | null;
            /**
             * Sourceid
             * @default null
             */
            sourceId?: string | null;
            /**
             * Reviewstatus
             * @default null
             */
            reviewStatus?: ("needs-review" | "reviewed") | null;
            /**
             * Source
             * @description The same as feedbackSource.
             * @default null
             */
            source?: string | null;
        };
        /**
         * GivenMessage
         * @description `toolCalls` and `toolCallId` may be spelled as OpenAI does, `tool_calls` and `tool_call_id`.
         */
        GivenMessage: {
            /**
             * Traceid
             * @default null
             */
            traceId?: string | null;
            /**
             * Spanid
             * @default null
             */
            spanId?: string | null;
            /**
             * Entitytype
             * @default null
             */
            entityType?: string | null;
            /**
             * Entityid
             * @default null
             */
            entityId?: string | null;
            /**
             * Entityname
             * @default null
             */
            entityName?: string | null;
            /**
             * Entityversionid
             * @default null
             */
            entityVersionId?: string | null;
            /**
             * Parententitytype
             * @default null
             */
            parentEntityType?: string | null;
            /**
             * Parententityid
             * @default null
             */
            parentEntityId?: string | null;
            /**
             * Parententityname
             * @default null
             */
            parentEntityName?: string | null;
            /**
             * Parententityversionid
             * @default null
             */
            parentEntityVersionId?: string | null;
            /**
             * Rootentitytype
             * @default null
             */
            rootEntityType?: string | null;
            /**
             * Rootentityid
             * @default null
             */
            rootEntityId?: string | null;
            /**
             * Rootentityname
             * @default null
             */
            rootEntityName?: string | null;
            /**
             * Rootentityversionid
             * @default null
             */
            rootEntityVersionId?: string | null;
            /**
             * Userid
             * @default null
             */
            userId?: string | null;
            /**
             * Organizationid
             * @default null
             */
            organizationId?: string | null;
            /**
             * Resourceid
             * @default null
             */
            resourceId?: string | null;
            /**
             * Runid
             * @default null
             */
            runId?: string | null;
            /**
             * Sessionid
             * @default null
             */
            sessionId?: string | null;
            /**
             * Threadid
             * @default null
             */
            threadId?: string | null;
            /**
             * Requestid
             * @default null
             */
            requestId?: string | null;
            /**
             * Environment
             * @default null
             */
            environment?: string | null;
            /**
             * Servicename
             * @default null
             */
            serviceName?: string | null;
            /**
             * Executionsource
             * @default null
             */
            executionSource?: string | null;
            /**
             * Experimentid
             * @default null
             */
            experimentId?: string | null;
            /**
             * Scope
             * @default null
             */
            scope?: {
                [key: string]: unknown;
            } | null;
            /**
             * Tags
             * @default null
             */
            tags?: string[] | null;
            /**
             * Generationid
             * @default null
             */
            generationId?: string | null;
            /**
             * Attemptid
             * @default null
             */
            attemptId?: string | null;
            /**
             * Modelprovider
             * @default null
             */
            modelProvider?: string | null;
            /**
             * Modelid
             * @default null
             */
            modelId?: string | null;
            /**
             * Executor
             * @default null
             */
            executor?: string | null;
            /**
             * Runtimealias
             * @default null
             */
            runtimeAlias?: string | null;
            /**
             * Framework
             * @default null
             */
            framework?: string | null;
            /**
             * Skills
             * @default null
             */
            skills?: {
                [key: string]: unknown[];
            } | null;
            /**
             * Versionid
             * @default null
             */
            versionId?: string | null;
            /**
             * Versionnumber
             * @default null
             */
            versionNumber?: number | null;
            /**
             * Content
             * @default null
             */
            content?: string | components["schemas"]["Part"][] | null;
            /**
             * Toolcalls
             * @default null
             */
            toolCalls?: {
                [key: string]: unknown;
            }[] | null;
            /**
             * Toolcallid
             * @default null
             */
            toolCallId?: string | null;
            /**
             * Name
             * @default null
             */
            name?: string | null;
            /**
             * Metadata
             * @default null
             */
            metadata?: {
                [key: string]: unknown;
            } | null;
            /**
             * Hasstandins
             * @default false
             */
            hasStandIns?: boolean;
            /**
             * Id
             * @default null
             */
            id?: string | null;
            /**
             * Role
             * @description developer is kept as system.
             * @enum {string}
             */
            role: "user" | "assistant" | "system" | "tool" | "developer";
            /**
             * Sequence
             * @default null
             */
            sequence?: number | null;
            /**
             * Parentid
             * @default null
             */
            parentId?: string | null;
            /**
             * Createdat
             * @default null
             */
            createdAt?: string | null;
            /**
             * Refusal
             * @description The content, where there is none.
             * @default null
             */
            refusal?: string | null;
            /**
             * Annotations
             * @description Ignored.
             * @default null
             */
            annotations?: unknown;
            /**
             * Audio
             * @description Ignored.
             * @default null
             */
            audio?: unknown;
            /**
             * Parsed
             * @description Ignored.
             * @default null
             */
            parsed?: unknown;
            /**
             * Reasoning
             * @description Ignored.
             * @default null
             */
            reasoning?: unknown;
            /**
             * Functioncall
             * @description Ignored.
             * @default null
             */
            functionCall?: unknown;
            /**
             * Reasoningcontent
             * @description Ignored.
             * @default null
             */
            reasoningContent?: unknown;
        };
        /** Group */
        Group: {
            /** Count */
            count: number;
            /** Mean */
            mean: number | null;
            /** Positive */
            positive?: number;
            /** Negative */
            negative?: number;
            /** Positiverate */
            positiveRate?: number | null;
            /** Confidenceinterval */
            confidenceInterval?: [
                number,
                number
            ] | null;
            /** Strings */
            strings?: number;
            /** Categories */
            categories?: {
                [key: string]: number;
            };
            /** Series */
            series?: components["schemas"]["Point"][];
            byRater?: components["schemas"]["Side"];
            /** Answers */
            answers?: number | null;
            /** Votesperanswer */
            votesPerAnswer?: number | null;
            /** Dimensions */
            dimensions: {
                [key: string]: string | number | boolean | null;
            };
        };
        /** Health */
        Health: {
            /**
             * Status
             * @constant
             */
            status: "ok";
        };
        /** History */
        History: {
            /** Feedback */
            feedback: components["schemas"]["FeedbackRecord"][];
            selected: components["schemas"]["FeedbackRecord"] | null;
        };
        /** Import */
        Import: {
            /** Feedback */
            feedback: components["schemas"]["Row"][];
        };
        /** Imported */
        Imported: {
            /** Imported */
            imported: number;
            /** Unchanged */
            unchanged: number;
            /** Skipped */
            skipped: number;
        };
        /** Key */
        Key: {
            /** Keyid */
            keyId: string;
            /** Label */
            label: string | null;
            /** Userid */
            userId: string | null;
            /** Scopes */
            scopes: string[];
            /** Createdat */
            createdAt: string;
            /** Revoked */
            revoked: boolean;
        };
        /**
         * KeyCreated
         * @description The secret is in no later answer.
         */
        KeyCreated: {
            /** Keyid */
            keyId: string;
            /** Secret */
            secret: string;
        };
        /** KeyRequest */
        KeyRequest: {
            /** Scopes */
            scopes: components["schemas"]["Scope"][];
            /**
             * Label
             * @default null
             */
            label?: string | null;
            /**
             * Userid
             * @description Makes the key personal: this user is its rater.
             * @default null
             */
            userId?: string | null;
        };
        /** KeyRevoked */
        KeyRevoked: {
            key: components["schemas"]["Key"];
        };
        /** Keys */
        Keys: {
            /** Keys */
            keys: components["schemas"]["Key"][];
        };
        /**
         * ListedAnswer
         * @description An assistant message that was put up for rating, without its text.
         */
        ListedAnswer: {
            /**
             * Traceid
             * @default null
             */
            traceId?: string | null;
            /**
             * Spanid
             * @default null
             */
            spanId?: string | null;
            /**
             * Entitytype
             * @default null
             */
            entityType?: string | null;
            /**
             * Entityid
             * @default null
             */
            entityId?: string | null;
            /**
             * Entityname
             * @default null
             */
            entityName?: string | null;
            /**
             * Entityversionid
             * @default null
             */
            entityVersionId?: string | null;
            /**
             * Parententitytype
             * @default null
             */
            parentEntityType?: string | null;
            /**
             * Parententityid
             * @default null
             */
            parentEntityId?: string | null;
            /**
             * Parententityname
             * @default null
             */
            parentEntityName?: string | null;
            /**
             * Parententityversionid
             * @default null
             */
            parentEntityVersionId?: string | null;
            /**
             * Rootentitytype
             * @default null
             */
            rootEntityType?: string | null;
            /**
             * Rootentityid
             * @default null
             */
            rootEntityId?: string | null;
            /**
             * Rootentityname
             * @default null
             */
            rootEntityName?: string | null;
            /**
             * Rootentityversionid
             * @default null
             */
            rootEntityVersionId?: string | null;
            /**
             * Userid
             * @default null
             */
            userId?: string | null;
            /**
             * Organizationid
             * @default null
             */
            organizationId?: string | null;
            /**
             * Resourceid
             * @default null
             */
            resourceId?: string | null;
            /**
             * Runid
             * @default null
             */
            runId?: string | null;
            /**
             * Sessionid
             * @default null
             */
            sessionId?: string | null;
            /**
             * Threadid
             * @default null
             */
            threadId?: string | null;
            /**
             * Requestid
             * @default null
             */
            requestId?: string | null;
            /**
             * Environment
             * @default null
             */
            environment?: string | null;
            /**
             * Servicename
             * @default null
             */
            serviceName?: string | null;
            /**
             * Executionsource
             * @default null
             */
            executionSource?: string | null;
            /**
             * Experimentid
             * @default null
             */
            experimentId?: string | null;
            /**
             * Scope
             * @default null
             */
            scope?: {
                [key: string]: unknown;
            } | null;
            /**
             * Tags
             * @default null
             */
            tags?: string[] | null;
            /**
             * Generationid
             * @default null
             */
            generationId?: string | null;
            /**
             * Attemptid
             * @default null
             */
            attemptId?: string | null;
            /**
             * Modelprovider
             * @default null
             */
            modelProvider?: string | null;
            /**
             * Modelid
             * @default null
             */
            modelId?: string | null;
            /**
             * Executor
             * @default null
             */
            executor?: string | null;
            /**
             * Runtimealias
             * @default null
             */
            runtimeAlias?: string | null;
            /**
             * Framework
             * @default null
             */
            framework?: string | null;
            /**
             * Skills
             * @default null
             */
            skills?: {
                [key: string]: unknown[];
            } | null;
            /**
             * Versionid
             * @default null
             */
            versionId?: string | null;
            /**
             * Versionnumber
             * @default null
             */
            versionNumber?: number | null;
            /** Conversationid */
            conversationId: string;
            /** Messageid */
            messageId: string;
            /**
             * Createdat
             * Format: date-time
             */
            createdAt: string;
        };
        /** ListedMessage */
        ListedMessage: {
            /**
             * Traceid
             * @default null
             */
            traceId?: string | null;
            /**
             * Spanid
             * @default null
             */
            spanId?: string | null;
            /**
             * Entitytype
             * @default null
             */
            entityType?: string | null;
            /**
             * Entityid
             * @default null
             */
            entityId?: string | null;
            /**
             * Entityname
             * @default null
             */
            entityName?: string | null;
            /**
             * Entityversionid
             * @default null
             */
            entityVersionId?: string | null;
            /**
             * Parententitytype
             * @default null
             */
            parentEntityType?: string | null;
            /**
             * Parententityid
             * @default null
             */
            parentEntityId?: string | null;
            /**
             * Parententityname
             * @default null
             */
            parentEntityName?: string | null;
            /**
             * Parententityversionid
             * @default null
             */
            parentEntityVersionId?: string | null;
            /**
             * Rootentitytype
             * @default null
             */
            rootEntityType?: string | null;
            /**
             * Rootentityid
             * @default null
             */
            rootEntityId?: string | null;
            /**
             * Rootentityname
             * @default null
             */
            rootEntityName?: string | null;
            /**
             * Rootentityversionid
             * @default null
             */
            rootEntityVersionId?: string | null;
            /**
             * Userid
             * @default null
             */
            userId?: string | null;
            /**
             * Organizationid
             * @default null
             */
            organizationId?: string | null;
            /**
             * Resourceid
             * @default null
             */
            resourceId?: string | null;
            /**
             * Runid
             * @default null
             */
            runId?: string | null;
            /**
             * Sessionid
             * @default null
             */
            sessionId?: string | null;
            /**
             * Threadid
             * @default null
             */
            threadId?: string | null;
            /**
             * Requestid
             * @default null
             */
            requestId?: string | null;
            /**
             * Environment
             * @default null
             */
            environment?: string | null;
            /**
             * Servicename
             * @default null
             */
            serviceName?: string | null;
            /**
             * Executionsource
             * @default null
             */
            executionSource?: string | null;
            /**
             * Experimentid
             * @default null
             */
            experimentId?: string | null;
            /**
             * Scope
             * @default null
             */
            scope?: {
                [key: string]: unknown;
            } | null;
            /**
             * Tags
             * @default null
             */
            tags?: string[] | null;
            /**
             * Generationid
             * @default null
             */
            generationId?: string | null;
            /**
             * Attemptid
             * @default null
             */
            attemptId?: string | null;
            /**
             * Modelprovider
             * @default null
             */
            modelProvider?: string | null;
            /**
             * Modelid
             * @default null
             */
            modelId?: string | null;
            /**
             * Executor
             * @default null
             */
            executor?: string | null;
            /**
             * Runtimealias
             * @default null
             */
            runtimeAlias?: string | null;
            /**
             * Framework
             * @default null
             */
            framework?: string | null;
            /**
             * Skills
             * @default null
             */
            skills?: {
                [key: string]: unknown[];
            } | null;
            /**
             * Versionid
             * @default null
             */
            versionId?: string | null;
            /**
             * Versionnumber
             * @default null
             */
            versionNumber?: number | null;
            /** Id */
            id: string;
            /**
             * Role
             * @enum {string}
             */
            role: "user" | "assistant" | "system" | "tool";
            /** Sequence */
            sequence: number;
            /**
             * Parentid
             * @default null
             */
            parentId?: string | null;
            /**
             * Createdat
             * Format: date-time
             */
            createdAt: string;
            /**
             * Content
             * @default null
             */
            content?: string | null;
            /**
             * Toolcalls
             * @default null
             */
            toolCalls?: {
                [key: string]: unknown;
            }[] | null;
            /**
             * Toolcallid
             * @default null
             */
            toolCallId?: string | null;
            /**
             * Name
             * @default null
             */
            name?: string | null;
            /**
             * Metadata
             * @default null
             */
            metadata?: {
                [key: string]: unknown;
            } | null;
            /**
             * Hasstandins
             * @default false
             */
            hasStandIns?: boolean;
            /**
             * Feedback
             * @description Its live records of every type, with include=feedback.
             * @default []
             */
            feedback?: components["schemas"]["FeedbackRecord"][];
        };
        /**
         * Me
         * @description `types` and `feedback` come with `include`, and `feedback` only with the scope observability:read.
         */
        Me: {
            /** Tenant */
            tenant: string;
            /** Scopes */
            scopes: string[];
            /** Userid */
            userId: string | null;
            /** Label */
            label: string | null;
            /** Keyid */
            keyId: string | null;
            types?: components["schemas"]["TypePage"];
            feedback?: components["schemas"]["FeedbackPage"];
        };
        /**
         * Message
         * @description A message as it stands, with its text.
         */
        Message: {
            /**
             * Traceid
             * @default null
             */
            traceId?: string | null;
            /**
             * Spanid
             * @default null
             */
            spanId?: string | null;
            /**
             * Entitytype
             * @default null
             */
            entityType?: string | null;
            /**
             * Entityid
             * @default null
             */
            entityId?: string | null;
            /**
             * Entityname
             * @default null
             */
            entityName?: string | null;
            /**
             * Entityversionid
             * @default null
             */
            entityVersionId?: string | null;
            /**
             * Parententitytype
             * @default null
             */
            parentEntityType?: string | null;
            /**
             * Parententityid
             * @default null
             */
            parentEntityId?: string | null;
            /**
             * Parententityname
             * @default null
             */
            parentEntityName?: string | null;
            /**
             * Parententityversionid
             * @default null
             */
            parentEntityVersionId?: string | null;
            /**
             * Rootentitytype
             * @default null
             */
            rootEntityType?: string | null;
            /**
             * Rootentityid
             * @default null
             */
            rootEntityId?: string | null;
            /**
             * Rootentityname
             * @default null
             */
            rootEntityName?: string | null;
            /**
             * Rootentityversionid
             * @default null
             */
            rootEntityVersionId?: string | null;
            /**
             * Userid
             * @default null
             */
            userId?: string | null;
            /**
             * Organizationid
             * @default null
             */
            organizationId?: string | null;
            /**
             * Resourceid
             * @default null
             */
            resourceId?: string | null;
            /**
             * Runid
             * @default null
             */
            runId?: string | null;
            /**
             * Sessionid
             * @default null
             */
            sessionId?: string | null;
            /**
             * Threadid
             * @default null
             */
            threadId?: string | null;
            /**
             * Requestid
             * @default null
             */
            requestId?: string | null;
            /**
             * Environment
             * @default null
             */
            environment?: string | null;
            /**
             * Servicename
             * @default null
             */
            serviceName?: string | null;
            /**
             * Executionsource
             * @default null
             */
            executionSource?: string | null;
            /**
             * Experimentid
             * @default null
             */
            experimentId?: string | null;
            /**
             * Scope
             * @default null
             */
            scope?: {
                [key: string]: unknown;
            } | null;
            /**
             * Tags
             * @default null
             */
            tags?: string[] | null;
            /**
             * Generationid
             * @default null
             */
            generationId?: string | null;
            /**
             * Attemptid
             * @default null
             */
            attemptId?: string | null;
            /**
             * Modelprovider
             * @default null
             */
            modelProvider?: string | null;
            /**
             * Modelid
             * @default null
             */
            modelId?: string | null;
            /**
             * Executor
             * @default null
             */
            executor?: string | null;
            /**
             * Runtimealias
             * @default null
             */
            runtimeAlias?: string | null;
            /**
             * Framework
             * @default null
             */
            framework?: string | null;
            /**
             * Skills
             * @default null
             */
            skills?: {
                [key: string]: unknown[];
            } | null;
            /**
             * Versionid
             * @default null
             */
            versionId?: string | null;
            /**
             * Versionnumber
             * @default null
             */
            versionNumber?: number | null;
            /** Id */
            id: string;
            /**
             * Role
             * @enum {string}
             */
            role: "user" | "assistant" | "system" | "tool";
            /** Sequence */
            sequence: number;
            /**
             * Parentid
             * @default null
             */
            parentId?: string | null;
            /**
             * Createdat
             * Format: date-time
             */
            createdAt: string;
            /**
             * Content
             * @default null
             */
            content?: string | null;
            /**
             * Toolcalls
             * @default null
             */
            toolCalls?: {
                [key: string]: unknown;
            }[] | null;
            /**
             * Toolcallid
             * @default null
             */
            toolCallId?: string | null;
            /**
             * Name
             * @default null
             */
            name?: string | null;
            /**
             * Metadata
             * @default null
             */
            metadata?: {
                [key: string]: unknown;
            } | null;
            /**
             * Hasstandins
             * @default false
             */
            hasStandIns?: boolean;
        };
        /** MessagePage */
        MessagePage: {
            /** Messages */
            messages: components["schemas"]["ListedMessage"][];
            /** Tools */
            tools: {
                [key: string]: unknown;
            }[] | null;
            /** Nextcursor */
            nextCursor: string | null;
        };
        /**
         * MessagePatch
         * @description Each field that is given overwrites the message's, and null clears it.
         */
        MessagePatch: {
            /**
             * Traceid
             * @default null
             */
            traceId?: string | null;
            /**
             * Spanid
             * @default null
             */
            spanId?: string | null;
            /**
             * Entitytype
             * @default null
             */
            entityType?: string | null;
            /**
             * Entityid
             * @default null
             */
            entityId?: string | null;
            /**
             * Entityname
             * @default null
             */
            entityName?: string | null;
            /**
             * Entityversionid
             * @default null
             */
            entityVersionId?: string | null;
            /**
             * Parententitytype
             * @default null
             */
            parentEntityType?: string | null;
            /**
             * Parententityid
             * @default null
             */
            parentEntityId?: string | null;
            /**
             * Parententityname
             * @default null
             */
            parentEntityName?: string | null;
            /**
             * Parententityversionid
             * @default null
             */
            parentEntityVersionId?: string | null;
            /**
             * Rootentitytype
             * @default null
             */
            rootEntityType?: string | null;
            /**
             * Rootentityid
             * @default null
             */
            rootEntityId?: string | null;
            /**
             * Rootentityname
             * @default null
             */
            rootEntityName?: string | null;
            /**
             * Rootentityversionid
             * @default null
             */
            rootEntityVersionId?: string | null;
            /**
             * Userid
             * @default null
             */
            userId?: string | null;
            /**
             * Organizationid
             * @default null
             */
            organizationId?: string | null;
            /**
             * Resourceid
             * @default null
             */
            resourceId?: string | null;
            /**
             * Runid
             * @default null
             */
            runId?: string | null;
            /**
             * Sessionid
             * @default null
             */
            sessionId?: string | null;
            /**
             * Threadid
             * @default null
             */
            threadId?: string | null;
            /**
             * Requestid
             * @default null
             */
            requestId?: string | null;
            /**
             * Environment
             * @default null
             */
            environment?: string | null;
            /**
             * Servicename
             * @default null
             */
            serviceName?: string | null;
            /**
             * Executionsource
             * @default null
             */
            executionSource?: string | null;
            /**
             * Experimentid
             * @default null
             */
            experimentId?: string | null;
            /**
             * Scope
             * @default null
             */
            scope?: {
                [key: string]: unknown;
            } | null;
            /**
             * Tags
             * @default null
             */
            tags?: string[] | null;
            /**
             * Generationid
             * @default null
             */
            generationId?: string | null;
            /**
             * Attemptid
             * @default null
             */
            attemptId?: string | null;
            /**
             * Modelprovider
             * @default null
             */
            modelProvider?: string | null;
            /**
             * Modelid
             * @default null
             */
            modelId?: string | null;
            /**
             * Executor
             * @default null
             */
            executor?: string | null;
            /**
             * Runtimealias
             * @default null
             */
            runtimeAlias?: string | null;
            /**
             * Framework
             * @default null
             */
            framework?: string | null;
            /**
             * Skills
             * @default null
             */
            skills?: {
                [key: string]: unknown[];
            } | null;
            /**
             * Versionid
             * @default null
             */
            versionId?: string | null;
            /**
             * Versionnumber
             * @default null
             */
            versionNumber?: number | null;
            /**
             * Content
             * @default null
             */
            content?: string | null;
            /**
             * Metadata
             * @default null
             */
            metadata?: {
                [key: string]: unknown;
            } | null;
        };
        /**
         * Part
         * @description A part of type `text` or `refusal` has its text in the field of that name. Of any other, only `type` is kept.
         */
        Part: {
            /** Type */
            type: string;
            /**
             * Text
             * @default null
             */
            text?: unknown;
            /**
             * Refusal
             * @default null
             */
            refusal?: unknown;
        };
        /** Patched */
        Patched: {
            message: components["schemas"]["Message"];
        };
        /**
         * PersonalData
         * @description `others` counts, for this page, what else an erasure would remove.
         */
        PersonalData: {
            /** Records */
            records: components["schemas"]["FeedbackRecord"][];
            /** Messages */
            messages: components["schemas"]["PersonalMessage"][];
            others: components["schemas"]["Removed"];
            /** Nextcursor */
            nextCursor: string | null;
        };
        /** PersonalMessage */
        PersonalMessage: {
            /**
             * Traceid
             * @default null
             */
            traceId?: string | null;
            /**
             * Spanid
             * @default null
             */
            spanId?: string | null;
            /**
             * Entitytype
             * @default null
             */
            entityType?: string | null;
            /**
             * Entityid
             * @default null
             */
            entityId?: string | null;
            /**
             * Entityname
             * @default null
             */
            entityName?: string | null;
            /**
             * Entityversionid
             * @default null
             */
            entityVersionId?: string | null;
            /**
             * Parententitytype
             * @default null
             */
            parentEntityType?: string | null;
            /**
             * Parententityid
             * @default null
             */
            parentEntityId?: string | null;
            /**
             * Parententityname
             * @default null
             */
            parentEntityName?: string | null;
            /**
             * Parententityversionid
             * @default null
             */
            parentEntityVersionId?: string | null;
            /**
             * Rootentitytype
             * @default null
             */
            rootEntityType?: string | null;
            /**
             * Rootentityid
             * @default null
             */
            rootEntityId?: string | null;
            /**
             * Rootentityname
             * @default null
             */
            rootEntityName?: string | null;
            /**
             * Rootentityversionid
             * @default null
             */
            rootEntityVersionId?: string | null;
            /**
             * Userid
             * @default null
             */
            userId?: string | null;
            /**
             * Organizationid
             * @default null
             */
            organizationId?: string | null;
            /**
             * Resourceid
             * @default null
             */
            resourceId?: string | null;
            /**
             * Runid
             * @default null
             */
            runId?: string | null;
            /**
             * Sessionid
             * @default null
             */
            sessionId?: string | null;
            /**
             * Threadid
             * @default null
             */
            threadId?: string | null;
            /**
             * Requestid
             * @default null
             */
            requestId?: string | null;
            /**
             * Environment
             * @default null
             */
            environment?: string | null;
            /**
             * Servicename
             * @default null
             */
            serviceName?: string | null;
            /**
             * Executionsource
             * @default null
             */
            executionSource?: string | null;
            /**
             * Experimentid
             * @default null
             */
            experimentId?: string | null;
            /**
             * Scope
             * @default null
             */
            scope?: {
                [key: string]: unknown;
            } | null;
            /**
             * Tags
             * @default null
             */
            tags?: string[] | null;
            /**
             * Generationid
             * @default null
             */
            generationId?: string | null;
            /**
             * Attemptid
             * @default null
             */
            attemptId?: string | null;
            /**
             * Modelprovider
             * @default null
             */
            modelProvider?: string | null;
            /**
             * Modelid
             * @default null
             */
            modelId?: string | null;
            /**
             * Executor
             * @default null
             */
            executor?: string | null;
            /**
             * Runtimealias
             * @default null
             */
            runtimeAlias?: string | null;
            /**
             * Framework
             * @default null
             */
            framework?: string | null;
            /**
             * Skills
             * @default null
             */
            skills?: {
                [key: string]: unknown[];
            } | null;
            /**
             * Versionid
             * @default null
             */
            versionId?: string | null;
            /**
             * Versionnumber
             * @default null
             */
            versionNumber?: number | null;
            /** Id */
            id: string;
            /**
             * Role
             * @enum {string}
             */
            role: "user" | "assistant" | "system" | "tool";
            /** Sequence */
            sequence: number;
            /**
             * Parentid
             * @default null
             */
            parentId?: string | null;
            /**
             * Createdat
             * Format: date-time
             */
            createdAt: string;
            /**
             * Content
             * @default null
             */
            content?: string | null;
            /**
             * Toolcalls
             * @default null
             */
            toolCalls?: {
                [key: string]: unknown;
            }[] | null;
            /**
             * Toolcallid
             * @default null
             */
            toolCallId?: string | null;
            /**
             * Name
             * @default null
             */
            name?: string | null;
            /**
             * Metadata
             * @default null
             */
            metadata?: {
                [key: string]: unknown;
            } | null;
            /**
             * Hasstandins
             * @default false
             */
            hasStandIns?: boolean;
            /** Conversationid */
            conversationId: string;
        };
        /** Placed */
        Placed: {
            /** Id */
            id: string;
            /** Sequence */
            sequence: number;
        };
        /** Point */
        Point: {
            /** Count */
            count: number;
            /** Mean */
            mean: number | null;
            /** Positive */
            positive?: number;
            /** Negative */
            negative?: number;
            /** Positiverate */
            positiveRate?: number | null;
            /** Confidenceinterval */
            confidenceInterval?: [
                number,
                number
            ] | null;
            /** Strings */
            strings?: number;
            /** Categories */
            categories?: {
                [key: string]: number;
            };
            /** Timestamp */
            timestamp: string;
        };
        /**
         * Preview
         * @description `smallestFall` is how much worse the later votes must be for an hour to be bad, in the type's units.
         */
        Preview: {
            /** Firings */
            firings: components["schemas"]["Firing"][];
            /** Smallestfall */
            smallestFall: number | null;
            /** Hourschecked */
            hoursChecked: number;
            /** Hourswithtoofewraters */
            hoursWithTooFewRaters: number;
        };
        /** PreviewRequest */
        PreviewRequest: {
            /**
             * Filters
             * @description The list's filters, such as {"value": 0}.
             * @default null
             */
            filters?: {
                [key: string]: unknown;
            } | null;
            /**
             * Hours
             * @default 24
             */
            hours?: number;
            /**
             * From
             * @description Inclusive. An ISO 8601 time, or a date for that whole day.
             */
            from: string;
            /**
             * To
             * @description The same, and at most 90 days later.
             */
            to: string;
        };
        /** PreviewStarted */
        PreviewStarted: {
            /** Previewid */
            previewId: string;
        };
        /** Rated */
        Rated: {
            feedback: components["schemas"]["FeedbackRecord"];
        };
        /**
         * RatersAgreement
         * @description Krippendorff's alpha, over the messages that have two raters or more. `reading` says what it means.
         */
        RatersAgreement: {
            /** Messages */
            messages: number;
            /** Raters */
            raters: number;
            /** Votes */
            votes: number;
            /** Alpha */
            alpha: number | null;
            /** Reading */
            reading: string;
        };
        /**
         * Rating
         * @description An opinion on a message.
         */
        Rating: {
            /** Feedbacktype */
            feedbackType: string;
            /** Value */
            value: number | string;
            /**
             * Feedbacksource
             * @default null
             */
            feedbackSource?: string | null;
            /**
             * Reasons
             * @default []
             */
            reasons?: string[];
            /**
             * Comment
             * @default null
             */
            comment?: string | null;
            /**
             * Correction
             * @default null
             */
            correction?: string | null;
            /**
             * Metadata
             * @default null
             */
            metadata?: {
                [key: string]: unknown;
            } | null;
            /**
             * Idempotencykey
             * @default null
             */
            idempotencyKey?: string | null;
        };
        /** Registered */
        Registered: {
            /** Messages */
            messages: components["schemas"]["Placed"][];
        };
        /** Registration */
        Registration: {
            /**
             * Members
             * @default null
             */
            members?: string[] | null;
            /** Messages */
            messages: components["schemas"]["GivenMessage"][];
            /**
             * Tools
             * @description The conversation's tool definitions. The latest win.
             * @default null
             */
            tools?: {
                [key: string]: unknown;
            }[] | null;
        };
        /**
         * Removed
         * @description `records` includes history, and `messages` counts those that had text.
         */
        Removed: {
            /** Records */
            records: number;
            /** Messages */
            messages: number;
            /** Conversations */
            conversations: number;
        };
        /**
         * Retention
         * @description Null, or a field that is left out, keeps text for ever.
         */
        Retention: {
            /**
             * Textdays
             * @default null
             */
            textDays?: number | null;
            /**
             * Unratedtextdays
             * @description For conversations with no live record.
             * @default null
             */
            unratedTextDays?: number | null;
        };
        /**
         * RetentionPreview
         * @description Unless `exact` is true, the counts are lower bounds.
         */
        RetentionPreview: {
            /**
             * Status
             * @enum {string}
             */
            status: "pending" | "done";
            /** Messages */
            messages: number;
            /** Records */
            records: number;
            /** Exact */
            exact: boolean;
            /** Shortens */
            shortens: boolean;
            /** Textbefore */
            textBefore: string | null;
            /** Unratedtextbefore */
            unratedTextBefore: string | null;
        };
        /** Review */
        Review: {
            /** Feedbackids */
            feedbackIds: string[];
            /**
             * Reviewstatus
             * @enum {string}
             */
            reviewStatus: "needs-review" | "reviewed";
        };
        /** Reviewed */
        Reviewed: {
            /** Updated */
            updated: string[];
            /** Notlive */
            notLive: string[];
        };
        /** Row */
        Row: {
            /** Feedbacktype */
            feedbackType: string;
            /** Value */
            value: number | string;
            /**
             * Feedbacksource
             * @default null
             */
            feedbackSource?: string | null;
            /**
             * Reasons
             * @default []
             */
            reasons?: string[];
            /**
             * Comment
             * @default null
             */
            comment?: string | null;
            /**
             * Correction
             * @default null
             */
            correction?: string | null;
            /**
             * Metadata
             * @default null
             */
            metadata?: {
                [key: string]: unknown;
            } | null;
            /**
             * Traceid
             * @default null
             */
            traceId?: string | null;
            /**
             * Spanid
             * @default null
             */
            spanId?: string | null;
            /**
             * Entitytype
             * @default null
             */
            entityType?: string | null;
            /**
             * Entityid
             * @default null
             */
            entityId?: string | null;
            /**
             * Entityname
             * @default null
             */
            entityName?: string | null;
            /**
             * Entityversionid
             * @default null
             */
            entityVersionId?: string | null;
            /**
             * Parententitytype
             * @default null
             */
            parentEntityType?: string | null;
            /**
             * Parententityid
             * @default null
             */
            parentEntityId?: string | null;
            /**
             * Parententityname
             * @default null
             */
            parentEntityName?: string | null;
            /**
             * Parententityversionid
             * @default null
             */
            parentEntityVersionId?: string | null;
            /**
             * Rootentitytype
             * @default null
             */
            rootEntityType?: string | null;
            /**
             * Rootentityid
             * @default null
             */
            rootEntityId?: string | null;
            /**
             * Rootentityname
             * @default null
             */
            rootEntityName?: string | null;
            /**
             * Rootentityversionid
             * @default null
             */
            rootEntityVersionId?: string | null;
            /**
             * Userid
             * @default null
             */
            userId?: string | null;
            /**
             * Organizationid
             * @default null
             */
            organizationId?: string | null;
            /**
             * Resourceid
             * @default null
             */
            resourceId?: string | null;
            /**
             * Runid
             * @default null
             */
            runId?: string | null;
            /**
             * Sessionid
             * @default null
             */
            sessionId?: string | null;
            /**
             * Threadid
             * @default null
             */
            threadId?: string | null;
            /**
             * Requestid
             * @default null
             */
            requestId?: string | null;
            /**
             * Environment
             * @default null
             */
            environment?: string | null;
            /**
             * Servicename
             * @default null
             */
            serviceName?: string | null;
            /**
             * Executionsource
             * @default null
             */
            executionSource?: string | null;
            /**
             * Experimentid
             * @default null
             */
            experimentId?: string | null;
            /**
             * Scope
             * @default null
             */
            scope?: {
                [key: string]: unknown;
            } | null;
            /**
             * Tags
             * @default null
             */
            tags?: string[] | null;
            /**
             * Generationid
             * @default null
             */
            generationId?: string | null;
            /**
             * Attemptid
             * @default null
             */
            attemptId?: string | null;
            /**
             * Modelprovider
             * @default null
             */
            modelProvider?: string | null;
            /**
             * Modelid
             * @default null
             */
            modelId?: string | null;
            /**
             * Executor
             * @default null
             */
            executor?: string | null;
            /**
             * Runtimealias
             * @default null
             */
            runtimeAlias?: string | null;
            /**
             * Framework
             * @default null
             */
            framework?: string | null;
            /**
             * Skills
             * @default null
             */
            skills?: {
                [key: string]: unknown[];
            } | null;
            /**
             * Versionid
             * @default null
             */
            versionId?: string | null;
            /**
             * Versionnumber
             * @default null
             */
            versionNumber?: number | null;
            /**
             * Feedbackid
             * @default null
             */
            feedbackId?: string | null;
            /**
             * Feedbackuserid
             * @default null
             */
            feedbackUserId?: string | null;
            /**
             * Sourceid
             * @default null
             */
            sourceId?: string | null;
            /**
             * Reviewstatus
             * @default null
             */
            reviewStatus?: ("needs-review" | "reviewed") | null;
            /**
             * Timestamp
             * Format: date-time
             */
            timestamp: string;
            /**
             * Conversationid
             * @default null
             */
            conversationId?: string | null;
            /**
             * Messageid
             * @default null
             */
            messageId?: string | null;
            /**
             * Prompt
             * @default null
             */
            prompt?: string | null;
            /**
             * Completion
             * @default null
             */
            completion?: string | null;
            /**
             * Selfreported
             * @default null
             */
            selfReported?: boolean | null;
            /**
             * Updatedat
             * @description A row older than the stored record by this is skipped.
             * @default null
             */
            updatedAt?: string | null;
            /**
             * Source
             * @description The same as feedbackSource.
             * @default null
             */
            source?: string | null;
        };
        /**
         * Scope
         * @enum {string}
         */
        Scope: "messages:write" | "feedback:write" | "observability:read" | "observability:write" | "observability:delete" | "feedback:review" | "admin";
        /** Selections */
        Selections: {
            /** Feedback */
            feedback: components["schemas"]["FeedbackRecord"][];
        };
        /** Settings */
        Settings: {
            /** Textdays */
            textDays: number | null;
            /** Unratedtextdays */
            unratedTextDays: number | null;
            /** Appliedat */
            appliedAt: string | null;
        };
        /**
         * Side
         * @description Each rater counts once: `mean` is that of their own means. `topShare` is the busiest one's share of the votes.
         */
        Side: {
            /** Raters */
            raters: number;
            /** Votes */
            votes: number;
            /** Mean */
            mean: number | null;
            /** Interval */
            interval: [
                number,
                number
            ] | null;
            /** Topshare */
            topShare: number | null;
        };
        /**
         * SourcesAgreement
         * @description Each message that both sources rated gives one pair. The difference is b minus a.
         */
        SourcesAgreement: {
            /** Messages */
            messages: number;
            /** Pearson */
            pearson: number | null;
            /** Spearman */
            spearman: number | null;
            /** Rmse */
            rmse: number | null;
            /** Meandifference */
            meanDifference: number | null;
            /** Exact */
            exact: number | null;
            /** Reading */
            reading: string;
        };
        /** Tested */
        Tested: {
            /** Delivered */
            delivered: boolean;
            /** Status */
            status: number | null;
            /** Error */
            error: string | null;
        };
        /** Token */
        Token: {
            /** Token */
            token: string;
            /** Expiresat */
            expiresAt: string;
        };
        /** TokenRequest */
        TokenRequest: {
            /** Userid */
            userId: string;
            /**
             * Ttlseconds
             * @default 3600
             */
            ttlSeconds?: number;
        };
        /** Totals */
        Totals: {
            /** Count */
            count: number;
            /** Mean */
            mean: number | null;
            /** Positive */
            positive?: number;
            /** Negative */
            negative?: number;
            /** Positiverate */
            positiveRate?: number | null;
            /** Confidenceinterval */
            confidenceInterval?: [
                number,
                number
            ] | null;
            /** Strings */
            strings?: number;
            /** Categories */
            categories?: {
                [key: string]: number;
            };
            /** Series */
            series?: components["schemas"]["Point"][];
            byRater?: components["schemas"]["Side"];
            /** Answers */
            answers?: number | null;
            /** Votesperanswer */
            votesPerAnswer?: number | null;
        };
        /**
         * Type
         * @description A type that records have had and nobody has defined has only its name.
         */
        Type: {
            /** Name */
            name: string;
            /** Defined */
            defined: boolean;
            /** Builtin */
            builtIn: boolean;
            /** Kind */
            kind: ("binary" | "number" | "category") | null;
            /** Min */
            min: number | null;
            /** Max */
            max: number | null;
            /** Integer */
            integer: boolean | null;
            /** Categories */
            categories: string[] | null;
            /** Higherisbetter */
            higherIsBetter: boolean | null;
            /** Opentousers */
            openToUsers: boolean | null;
            /** Description */
            description: string | null;
            complaints: components["schemas"]["Complaints"] | null;
        };
        /** TypePage */
        TypePage: {
            /** Types */
            types: components["schemas"]["Type"][];
            /** Nextcursor */
            nextCursor: string | null;
        };
        /** Webhook */
        Webhook: {
            /** Webhookid */
            webhookId: string;
            /** Url */
            url: string;
            /** Events */
            events: ("feedback.added" | "feedback.removed" | "feedback.reviewed" | "alert.fired" | "alert.resolved")[];
            /** Filters */
            filters: {
                [key: string]: unknown;
            };
            /**
             * Format
             * @enum {string}
             */
            format: "json" | "slack";
            /** Includetext */
            includeText: boolean;
            /** Delayseconds */
            delaySeconds: number;
            /** Createdat */
            createdAt: string;
            /**
             * Status
             * @enum {string}
             */
            status: "active" | "failing" | "disabled";
            /** Lasterror */
            lastError: string | null;
            /** Lasterrorat */
            lastErrorAt: string | null;
            /** Nextattemptat */
            nextAttemptAt: string | null;
            /** Lastdeliveredat */
            lastDeliveredAt: string | null;
            /** Skipped */
            skipped: number;
        };
        /**
         * WebhookCreated
         * @description The secret is in no later answer.
         */
        WebhookCreated: {
            /** Webhookid */
            webhookId: string;
            /** Secret */
            secret: string;
        };
        /** WebhookRequest */
        WebhookRequest: {
            /** Url */
            url: string;
            /**
             * Events
             * @default [
             *       "feedback.added",
             *       "alert.fired",
             *       "alert.resolved"
             *     ]
             */
            events?: ("feedback.added" | "feedback.removed" | "feedback.reviewed" | "alert.fired" | "alert.resolved")[];
            /**
             * Filters
             * @description The list's filters, such as {"value": 0}.
             * @default null
             */
            filters?: {
                [key: string]: unknown;
            } | null;
            /**
             * Format
             * @description By default slack for Slack's own host, and otherwise json.
             * @default null
             */
            format?: ("json" | "slack") | null;
            /**
             * Includetext
             * @default false
             */
            includeText?: boolean;
            /**
             * Delayseconds
             * @default 0
             */
            delaySeconds?: number;
            /**
             * Idempotencykey
             * @description A repeat finds the same webhook, and replaces its secret.
             * @default null
             */
            idempotencyKey?: string | null;
        };
        /** Webhooks */
        Webhooks: {
            /** Webhooks */
            webhooks: components["schemas"]["Webhook"][];
        };
        /** Withdrawn */
        Withdrawn: {
            /** Removed */
            removed: boolean;
        };
        _Joined: [
            string,
            boolean
        ];
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    health: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Health"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    mint_token: {
        parameters: {
            query?: never;
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TokenRequest"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Token"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    list_messages: {
        parameters: {
            query?: {
                cursor?: string;
                include?: "feedback";
            };
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path: {
                conversationId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MessagePage"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    register: {
        parameters: {
            query?: never;
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path: {
                conversationId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Registration"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Registered"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    patch_message: {
        parameters: {
            query?: never;
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path: {
                conversationId: string;
                messageId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["MessagePatch"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Patched"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    delete_conversation: {
        parameters: {
            query?: never;
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path: {
                conversationId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Accepted */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Accepted"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    history: {
        parameters: {
            query?: {
                feedbackType?: string;
            };
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path: {
                conversationId: string;
                messageId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["History"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    rate: {
        parameters: {
            query?: never;
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path: {
                conversationId: string;
                messageId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Rating"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Rated"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Rated"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    withdraw: {
        parameters: {
            query?: {
                feedbackType?: string;
                feedbackId?: string;
            };
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path: {
                conversationId: string;
                messageId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Withdrawn"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    selections: {
        parameters: {
            query?: {
                feedbackType?: string;
            };
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path: {
                conversationId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Selections"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    list_feedback: {
        parameters: {
            query?: {
                from?: string;
                to?: string;
                timeZone?: string;
                reason?: string[];
                tag?: string[];
                minValue?: number;
                maxValue?: number;
                hasReason?: "true" | "false";
                selfReported?: "true" | "false" | "any";
                limit?: number;
                cursor?: string;
                include?: "content";
                q?: string;
                feedbackType?: string;
                value?: string;
                feedbackSource?: string;
                traceId?: string;
                spanId?: string;
                entityType?: string;
                entityId?: string;
                entityName?: string;
                entityVersionId?: string;
                parentEntityType?: string;
                parentEntityId?: string;
                parentEntityName?: string;
                parentEntityVersionId?: string;
                rootEntityType?: string;
                rootEntityId?: string;
                rootEntityName?: string;
                rootEntityVersionId?: string;
                userId?: string;
                organizationId?: string;
                resourceId?: string;
                runId?: string;
                sessionId?: string;
                threadId?: string;
                requestId?: string;
                environment?: string;
                serviceName?: string;
                executionSource?: string;
                experimentId?: string;
                generationId?: string;
                attemptId?: string;
                modelProvider?: string;
                modelId?: string;
                executor?: string;
                runtimeAlias?: string;
                framework?: string;
                versionId?: string;
                versionNumber?: string;
                feedbackId?: string;
                feedbackUserId?: string;
                sourceId?: string;
                reviewStatus?: string;
                timestamp?: string;
                conversationId?: string;
                messageId?: string;
                source?: string;
            };
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FeedbackPage"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    create_feedback: {
        parameters: {
            query?: never;
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["GivenFeedback"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Rated"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Rated"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    review: {
        parameters: {
            query?: never;
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Review"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reviewed"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    delete_feedback: {
        parameters: {
            query?: never;
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Deletion"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Deleted"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    define_type: {
        parameters: {
            query?: never;
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Definition"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Defined"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    import_rows: {
        parameters: {
            query?: never;
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Import"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Imported"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    erase: {
        parameters: {
            query?: never;
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ErasureRequest"];
            };
        };
        responses: {
            /** @description Accepted */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErasureStarted"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    erasure_status: {
        parameters: {
            query?: never;
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path: {
                erasureId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErasureStatus"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    me: {
        parameters: {
            query?: {
                include?: string;
            };
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Me"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    list_answers: {
        parameters: {
            query?: {
                from?: string;
                to?: string;
                timeZone?: string;
                reason?: string[];
                tag?: string[];
                minValue?: number;
                maxValue?: number;
                hasReason?: "true" | "false";
                selfReported?: "true" | "false" | "any";
                limit?: number;
                cursor?: string;
                sample?: number;
                seed?: string;
                feedbackType?: string;
                value?: string;
                feedbackSource?: string;
                traceId?: string;
                spanId?: string;
                entityType?: string;
                entityId?: string;
                entityName?: string;
                entityVersionId?: string;
                parentEntityType?: string;
                parentEntityId?: string;
                parentEntityName?: string;
                parentEntityVersionId?: string;
                rootEntityType?: string;
                rootEntityId?: string;
                rootEntityName?: string;
                rootEntityVersionId?: string;
                userId?: string;
                organizationId?: string;
                resourceId?: string;
                runId?: string;
                sessionId?: string;
                threadId?: string;
                requestId?: string;
                environment?: string;
                serviceName?: string;
                executionSource?: string;
                experimentId?: string;
                generationId?: string;
                attemptId?: string;
                modelProvider?: string;
                modelId?: string;
                executor?: string;
                runtimeAlias?: string;
                framework?: string;
                versionId?: string;
                versionNumber?: string;
                feedbackId?: string;
                feedbackUserId?: string;
                sourceId?: string;
                reviewStatus?: string;
                timestamp?: string;
                conversationId?: string;
                messageId?: string;
                source?: string;
            };
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AnswerPage"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    list_changes: {
        parameters: {
            query?: {
                after?: string;
                limit?: number;
            };
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Changes"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Gone */
            410: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    analytics: {
        parameters: {
            query?: {
                from?: string;
                to?: string;
                timeZone?: string;
                reason?: string[];
                tag?: string[];
                minValue?: number;
                maxValue?: number;
                hasReason?: "true" | "false";
                selfReported?: "true" | "false" | "any";
                feedbackType?: string;
                groupBy?: string;
                interval?: "1m" | "5m" | "15m" | "1h" | "1d" | "1w" | "1mo";
                include?: string;
                value?: string;
                feedbackSource?: string;
                traceId?: string;
                spanId?: string;
                entityType?: string;
                entityId?: string;
                entityName?: string;
                entityVersionId?: string;
                parentEntityType?: string;
                parentEntityId?: string;
                parentEntityName?: string;
                parentEntityVersionId?: string;
                rootEntityType?: string;
                rootEntityId?: string;
                rootEntityName?: string;
                rootEntityVersionId?: string;
                userId?: string;
                organizationId?: string;
                resourceId?: string;
                runId?: string;
                sessionId?: string;
                threadId?: string;
                requestId?: string;
                environment?: string;
                serviceName?: string;
                executionSource?: string;
                experimentId?: string;
                generationId?: string;
                attemptId?: string;
                modelProvider?: string;
                modelId?: string;
                executor?: string;
                runtimeAlias?: string;
                framework?: string;
                versionId?: string;
                versionNumber?: string;
                feedbackId?: string;
                feedbackUserId?: string;
                sourceId?: string;
                reviewStatus?: string;
                timestamp?: string;
                conversationId?: string;
                messageId?: string;
                source?: string;
            };
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Analytics"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    decide: {
        parameters: {
            query?: {
                from?: string;
                to?: string;
                timeZone?: string;
                reason?: string[];
                tag?: string[];
                minValue?: number;
                maxValue?: number;
                hasReason?: "true" | "false";
                selfReported?: "true" | "false" | "any";
                feedbackType?: string;
                by?: string;
                a?: string;
                b?: string;
                split?: string;
                value?: string;
                feedbackSource?: string;
                traceId?: string;
                spanId?: string;
                entityType?: string;
                entityId?: string;
                entityName?: string;
                entityVersionId?: string;
                parentEntityType?: string;
                parentEntityId?: string;
                parentEntityName?: string;
                parentEntityVersionId?: string;
                rootEntityType?: string;
                rootEntityId?: string;
                rootEntityName?: string;
                rootEntityVersionId?: string;
                userId?: string;
                organizationId?: string;
                resourceId?: string;
                runId?: string;
                sessionId?: string;
                threadId?: string;
                requestId?: string;
                environment?: string;
                serviceName?: string;
                executionSource?: string;
                experimentId?: string;
                generationId?: string;
                attemptId?: string;
                modelProvider?: string;
                modelId?: string;
                executor?: string;
                runtimeAlias?: string;
                framework?: string;
                versionId?: string;
                versionNumber?: string;
                feedbackId?: string;
                feedbackUserId?: string;
                sourceId?: string;
                reviewStatus?: string;
                timestamp?: string;
                conversationId?: string;
                messageId?: string;
                source?: string;
            };
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Decision"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    agreement: {
        parameters: {
            query?: {
                from?: string;
                to?: string;
                timeZone?: string;
                reason?: string[];
                tag?: string[];
                minValue?: number;
                maxValue?: number;
                hasReason?: "true" | "false";
                selfReported?: "true" | "false" | "any";
                feedbackType?: string;
                a?: string;
                b?: string;
                value?: string;
                feedbackSource?: string;
                traceId?: string;
                spanId?: string;
                entityType?: string;
                entityId?: string;
                entityName?: string;
                entityVersionId?: string;
                parentEntityType?: string;
                parentEntityId?: string;
                parentEntityName?: string;
                parentEntityVersionId?: string;
                rootEntityType?: string;
                rootEntityId?: string;
                rootEntityName?: string;
                rootEntityVersionId?: string;
                userId?: string;
                organizationId?: string;
                resourceId?: string;
                runId?: string;
                sessionId?: string;
                threadId?: string;
                requestId?: string;
                environment?: string;
                serviceName?: string;
                executionSource?: string;
                experimentId?: string;
                generationId?: string;
                attemptId?: string;
                modelProvider?: string;
                modelId?: string;
                executor?: string;
                runtimeAlias?: string;
                framework?: string;
                versionId?: string;
                versionNumber?: string;
                feedbackId?: string;
                feedbackUserId?: string;
                sourceId?: string;
                reviewStatus?: string;
                timestamp?: string;
                conversationId?: string;
                messageId?: string;
                source?: string;
            };
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RatersAgreement"] | components["schemas"]["SourcesAgreement"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    list_types: {
        parameters: {
            query?: {
                cursor?: string;
            };
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TypePage"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    list_keys: {
        parameters: {
            query?: never;
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Keys"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    create_key: {
        parameters: {
            query?: never;
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["KeyRequest"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["KeyCreated"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    revoke_key: {
        parameters: {
            query?: never;
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path: {
                keyId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["KeyRevoked"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    get_settings: {
        parameters: {
            query?: never;
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Settings"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    save_settings: {
        parameters: {
            query?: never;
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Retention"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Settings"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    start_preview: {
        parameters: {
            query?: never;
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Retention"];
            };
        };
        responses: {
            /** @description Accepted */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PreviewStarted"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    get_preview: {
        parameters: {
            query?: never;
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path: {
                previewId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RetentionPreview"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    access: {
        parameters: {
            query?: never;
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AccessRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PersonalData"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    list_webhooks: {
        parameters: {
            query?: never;
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Webhooks"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    create_webhook: {
        parameters: {
            query?: never;
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WebhookRequest"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WebhookCreated"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    delete_webhook: {
        parameters: {
            query?: never;
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path: {
                webhookId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Accepted"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    test_webhook: {
        parameters: {
            query?: never;
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path: {
                webhookId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Tested"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    list_alerts: {
        parameters: {
            query?: never;
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Alerts"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    create_alert: {
        parameters: {
            query?: never;
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AlertRequest"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AlertCreated"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    preview_alert: {
        parameters: {
            query?: never;
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PreviewRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Preview"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    delete_alert: {
        parameters: {
            query?: never;
            header?: {
                /** @description The rater, where the credential is a secret key. */
                "X-On-Behalf-Of"?: string;
            };
            path: {
                alertId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Accepted"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Internal Server Error */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    describe: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        [key: string]: unknown;
                    };
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
}
