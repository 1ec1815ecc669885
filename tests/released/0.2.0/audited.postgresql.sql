SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA pit;
CREATE FUNCTION pit.adding_drops() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pit', 'pg_temp'
    AS $$ DECLARE  BEGIN PERFORM pg_advisory_xact_lock(hashtext('dealer-assist turn'));
    NEW.who = session_user; NEW.at = greatest(clock_timestamp(), greatest((SELECT max(at) FROM drops WHERE table_id = NEW.table_id)) + interval '1 microsecond'); IF (NEW.reason IS NOT NULL OR NOT EXISTS (SELECT FROM signed_days WHERE day = NEW.day)) IS NOT TRUE
        THEN RAISE insufficient_privilege USING SCHEMA = 'pit', MESSAGE = 'That day is signed, so a new drop needs a reason.'; END IF; RETURN NEW; END $$;
CREATE FUNCTION pit.adding_pins() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pit', 'pg_temp'
    AS $$ DECLARE me text = CASE WHEN (SELECT pg_has_role(session_user, relowner, 'USAGE') FROM pg_class WHERE oid = 'roster'::regclass) THEN 'owner' ELSE role_of(session_user) END; was roster; BEGIN PERFORM pg_advisory_xact_lock(hashtext('dealer-assist turn'));
    NEW.who = session_user; NEW.at = greatest(clock_timestamp(), greatest((SELECT max(at) FROM roster), (SELECT max(at) FROM pins)) + interval '1 microsecond'); SELECT * INTO was FROM roster WHERE badge_key = NEW.badge_key ORDER BY at DESC LIMIT 1; IF (was.enabled AND (me IN ('owner', 'supervisor', 'manager') OR EXISTS (SELECT FROM members WHERE badge_key = NEW.badge_key AND name = session_user)
            OR was.role = 'dealer' AND (me = 'table' OR me = 'floor' AND NOT EXISTS (SELECT FROM pins WHERE badge_key = NEW.badge_key)))) IS NOT TRUE
        THEN RAISE insufficient_privilege USING SCHEMA = 'pit', MESSAGE = 'That PIN is set by that person or a manager, and only while the badge is enabled.'; END IF; IF me <> 'table' THEN NEW.set_by = CASE WHEN NOT EXISTS (SELECT FROM members WHERE badge_key = NEW.badge_key AND name = session_user) THEN session_user END; END IF; DELETE FROM pins WHERE badge_key = NEW.badge_key; RETURN NEW; END $$;
CREATE FUNCTION pit.adding_roster() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pit', 'pg_temp'
    AS $$ DECLARE me text = CASE WHEN (SELECT pg_has_role(session_user, relowner, 'USAGE') FROM pg_class WHERE oid = 'roster'::regclass) THEN 'owner' ELSE role_of(session_user) END; was roster; BEGIN PERFORM pg_advisory_xact_lock(hashtext('dealer-assist turn'));
    NEW.who = session_user; NEW.at = greatest(clock_timestamp(), greatest((SELECT max(at) FROM roster), (SELECT max(at) FROM pins)) + interval '1 microsecond'); SELECT * INTO was FROM roster WHERE badge_key = NEW.badge_key ORDER BY at DESC LIMIT 1; IF (me IN ('owner', 'supervisor', 'manager') OR me = 'floor' AND NEW.role = 'dealer'
            AND (was.role = 'dealer' OR was.role IS NULL AND NOT EXISTS (SELECT FROM members WHERE badge_key = NEW.badge_key))) IS NOT TRUE
        THEN RAISE insufficient_privilege USING SCHEMA = 'pit', MESSAGE = 'The floor looks after dealers, and a manager after everyone.'; END IF; IF (me = 'owner' OR NOT EXISTS (SELECT FROM members WHERE badge_key = NEW.badge_key AND (coalesce(was.role, role) = 'auditor'
            OR (coalesce(was.role, role) = 'surveillance') <> (NEW.role = 'surveillance')
            OR NEW.role = 'surveillance' AND NEW.enabled AND NOT was.enabled))) IS NOT TRUE
        THEN RAISE insufficient_privilege USING SCHEMA = 'pit', MESSAGE = 'Badge ' || NEW.badge || ' has a pit login. Only the owner of the database can move a login into '
            || 'or out of surveillance or audit.'; END IF; DELETE FROM pins WHERE badge_key = NEW.badge_key AND (
    SELECT NOT enabled AND name <> NEW.name FROM roster
    WHERE badge_key = NEW.badge_key ORDER BY at DESC LIMIT 1); RETURN NEW; END $$;
CREATE FUNCTION pit.append_only() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'pit', 'pg_temp'
    AS $$ BEGIN RAISE insufficient_privilege USING MESSAGE = TG_TABLE_NAME || ' is append-only'; RETURN NEW; END $$;
CREATE FUNCTION pit.chained() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'pit', 'pg_temp'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$ BEGIN IF EXISTS (
        SELECT FROM (
            SELECT *, lag(seq) OVER w AS seq_before, lag(hash) OVER w AS hash_before
            FROM added WINDOW w AS (PARTITION BY table_id, journal ORDER BY seq)) n
        WHERE hash IS DISTINCT FROM encode(sha256(convert_to(
            CASE WHEN seq_before = seq - 1 THEN hash_before ELSE coalesce(
        (SELECT e.hash FROM entries e WHERE e.table_id = n.table_id AND e.seq = n.seq - 1 AND e.journal = n.journal),
        (SELECT CASE WHEN j.parent IS NULL THEN '0000000000000000000000000000000000000000000000000000000000000000' ELSE (SELECT e.hash FROM entries e WHERE e.table_id = n.table_id AND e.seq = n.seq - 1 AND e.journal = j.parent) END
         FROM journals j
         WHERE j.table_id = n.table_id AND j.journal = n.journal AND j.parent_seq = n.seq - 1)) END || body,
            'UTF8')), 'hex'))
        THEN RAISE check_violation USING MESSAGE = 'the entry does not follow from the one before it'; END IF; RETURN NEW; END $$;
CREATE FUNCTION pit.forget_expired_stills() RETURNS void
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'pit', 'pg_temp'
    AS $$ DELETE FROM stills WHERE expires <= now() $$;
CREATE FUNCTION pit.in_transaction() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'pit', 'pg_temp'
    AS $$ BEGIN NEW.xact = pg_current_xact_id(); RETURN NEW; END $$;
CREATE FUNCTION pit.role_of(login text) RETURNS text
    LANGUAGE plpgsql STABLE SECURITY DEFINER
    SET search_path TO 'pit', 'pg_temp'
    AS $$ BEGIN RETURN (SELECT coalesce(
            (SELECT CASE WHEN r.enabled THEN r.role ELSE 'disabled' END FROM roster r
             WHERE r.badge_key = m.badge_key ORDER BY r.at DESC LIMIT 1), m.role)
        FROM members m WHERE m.name = login); END $$;
CREATE FUNCTION pit.signed() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'pit', 'pg_temp'
    AS $$ BEGIN NEW.who = session_user; NEW.at = now(); RETURN NEW; END $$;
CREATE FUNCTION pit.timed() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'pit', 'pg_temp'
    AS $$ BEGIN NEW.at = now(); RETURN NEW; END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE pit.acknowledgements (
    key text NOT NULL,
    who text NOT NULL,
    at timestamp with time zone NOT NULL,
    note text,
    CONSTRAINT short_note CHECK ((length(note) <= 500))
);
CREATE TABLE pit.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE pit.alerts (
    key text NOT NULL,
    table_id text NOT NULL,
    code text NOT NULL,
    text text NOT NULL,
    since timestamp with time zone NOT NULL,
    who text NOT NULL,
    at timestamp with time zone NOT NULL,
    CONSTRAINT alerts_check CHECK (((length(key) <= 300) AND (length(text) <= 2000)))
);
CREATE TABLE pit.answers (
    table_id text NOT NULL,
    journal text NOT NULL,
    seq bigint NOT NULL,
    request text NOT NULL,
    refusal text
);
CREATE TABLE pit.beats (
    table_id text NOT NULL,
    journal text NOT NULL,
    at timestamp with time zone NOT NULL,
    digest text NOT NULL,
    status text NOT NULL
);
CREATE TABLE pit.drops (
    table_id text NOT NULL,
    day text NOT NULL,
    currency text NOT NULL,
    amount bigint NOT NULL,
    reason text,
    who text NOT NULL,
    at timestamp with time zone NOT NULL,
    CONSTRAINT drops_check CHECK ((((amount >= 0) AND (amount <= '10000000000000'::bigint)) AND (length(currency) = 3) AND ((length(reason) >= 1) AND (length(reason) <= 500)))),
    CONSTRAINT drops_of_a_day CHECK ((day = to_char(((day)::date)::timestamp with time zone, 'YYYY-MM-DD'::text)))
);
CREATE TABLE pit.entries (
    table_id text NOT NULL,
    journal text NOT NULL,
    seq bigint NOT NULL,
    day text NOT NULL,
    round bigint,
    kind text NOT NULL,
    body text NOT NULL,
    hash text NOT NULL
);
CREATE TABLE pit.faults (
    table_id text NOT NULL,
    journal text NOT NULL,
    seq bigint NOT NULL,
    text text NOT NULL,
    at timestamp with time zone NOT NULL
);
CREATE TABLE pit.hands (
    table_id text NOT NULL,
    journal text NOT NULL,
    seq bigint NOT NULL,
    seat bigint NOT NULL,
    player text,
    initial bigint NOT NULL,
    tie bigint NOT NULL,
    net bigint NOT NULL
);
CREATE TABLE pit.hidden_cards (
    table_id text NOT NULL,
    journal text NOT NULL,
    shoe bigint NOT NULL,
    draw bigint NOT NULL,
    card text NOT NULL,
    salt text NOT NULL
);
CREATE TABLE pit.journals (
    table_id text NOT NULL,
    journal text NOT NULL,
    practice boolean NOT NULL,
    parent text,
    parent_seq bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    CONSTRAINT journals_check CHECK ((((parent IS NULL) = (parent_seq = 0)) AND (parent <> journal)))
);
CREATE TABLE pit.members (
    name text NOT NULL,
    role text NOT NULL,
    table_id text,
    badge_key text,
    CONSTRAINT members_check CHECK (((role = 'table'::text) = (table_id IS NOT NULL))),
    CONSTRAINT members_role_check CHECK ((role = ANY (ARRAY['table'::text, 'supervisor'::text, 'surveillance'::text, 'auditor'::text])))
);
CREATE TABLE pit.pins (
    badge_key text NOT NULL,
    pin_hash text NOT NULL,
    set_by text,
    who text NOT NULL,
    at timestamp with time zone NOT NULL,
    CONSTRAINT pins_check CHECK (((length(pin_hash) <= 200) AND (length(set_by) <= 63)))
);
CREATE TABLE pit.requests (
    id text NOT NULL,
    table_id text NOT NULL,
    journal text NOT NULL,
    command text NOT NULL,
    round bigint,
    seconds bigint NOT NULL,
    who text NOT NULL,
    at timestamp with time zone NOT NULL,
    CONSTRAINT requests_check CHECK ((((seconds >= 1) AND (seconds <= 86400)) AND (length(command) <= 16384) AND (length(id) <= 64)))
);
CREATE TABLE pit.revocations (
    name text NOT NULL,
    who text NOT NULL,
    at timestamp with time zone NOT NULL
);
CREATE TABLE pit.roster (
    badge_key text NOT NULL,
    badge text NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    enabled boolean NOT NULL,
    enables boolean NOT NULL,
    who text NOT NULL,
    at timestamp with time zone NOT NULL,
    CONSTRAINT one_line CHECK ((((badge_key || badge) || name) !~ '[[:cntrl:]]'::text)),
    CONSTRAINT roster_check CHECK (((role = ANY (ARRAY['dealer'::text, 'floor'::text, 'manager'::text, 'surveillance'::text])) AND ((length(name) >= 1) AND (length(name) <= 80)) AND ((length(badge) >= 1) AND (length(badge) <= 40)) AND ((length(badge_key) >= 1) AND (length(badge_key) <= 120))))
);
CREATE TABLE pit.rounds (
    table_id text NOT NULL,
    journal text NOT NULL,
    seq bigint NOT NULL,
    round bigint NOT NULL,
    opened_at timestamp with time zone NOT NULL,
    dealer text NOT NULL,
    dealer_name text NOT NULL,
    void boolean NOT NULL,
    corrected boolean NOT NULL,
    win bigint NOT NULL
);
CREATE TABLE pit.signed_days (
    day text NOT NULL,
    figures text NOT NULL,
    who text NOT NULL,
    at timestamp with time zone NOT NULL,
    CONSTRAINT signed_days_day_check CHECK ((length(day) = 10)),
    CONSTRAINT signed_days_of_a_day CHECK ((day = to_char(((day)::date)::timestamp with time zone, 'YYYY-MM-DD'::text)))
);
CREATE TABLE pit.stills (
    table_id text NOT NULL,
    journal text NOT NULL,
    name text NOT NULL,
    expires timestamp with time zone NOT NULL,
    jpeg bytea NOT NULL,
    CONSTRAINT stills_jpeg_check CHECK ((length(jpeg) <= 2000000))
);
CREATE TABLE pit.summaries (
    table_id text NOT NULL,
    day text NOT NULL,
    report text NOT NULL,
    code text NOT NULL,
    basis text NOT NULL,
    sheets text NOT NULL,
    CONSTRAINT summaries_day_check CHECK ((length(day) = 10)),
    CONSTRAINT summaries_of_a_day CHECK ((day = to_char(((day)::date)::timestamp with time zone, 'YYYY-MM-DD'::text)))
);
CREATE TABLE pit.viewings (
    table_id text NOT NULL,
    shoe bigint NOT NULL,
    reason text NOT NULL,
    who text NOT NULL,
    at timestamp with time zone NOT NULL,
    xact xid8 NOT NULL
);
INSERT INTO pit.acknowledgements VALUES ('an alert', 'owner', '2026-12-31 21:28:34.889336+00', 'On my way');
INSERT INTO pit.alembic_version VALUES ('0002');
INSERT INTO pit.alerts VALUES ('an alert', 'CW-01', 'floor_called', 'The floor is called.', '2030-03-01 17:00:30+00', 'owner', '2026-12-31 21:28:34.876183+00');
INSERT INTO pit.beats VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', '2026-12-31 21:28:35.261402+00', '4a9bea83609dee0b', '{"status":{"view":{"phase":"closed","cards_drawn":2,"held":0,"batch":"red","devices":{"shoe":"online","shuffler":"online"},"alerts":[{"code":"cash_logging","text":"Tell the floor: seat 1''s cash is to be logged.","blocking":false,"remedy":"acknowledge","cause":null,"proposal":null,"seat":null}],"table":"CW-01","practice":false,"dealer":"Ann Lee","needs":"open_table","rules":{"preset":"even-money","enforce_regulation":true,"decks_per_shoe":6,"shuffle":"hand","cover_card":true,"card_hours":100,"burn_new_shoe":0,"burn_new_dealer":0,"burn_each_round":0,"surrender":true,"smallest_chip":"0.50","war_burn":0,"war_burn_at":"once","war_order":"players_first","second_tie":"pays_double","tie_odds":10,"tie_on_war":false,"tie_alone":false,"points":false,"starting_stack":"100.00","session_rounds":0,"session_minutes":0.0},"rules_version":1,"limits":{"seats":9,"minimum":"5.00","maximum":"500.00","tie_minimum":"1.00","tie_maximum":"500.00","late_change_limit":"0.00"},"settle_from":"right","keyed_cards":false,"seats_only":false,"seats":[{"seat":1,"wager":null,"usual":["25.00"],"last_tie":"0.00","out_of_limits":false,"rated":false,"kept_minimum":null,"name":null,"sitting":null},{"seat":2,"wager":null,"usual":[],"last_tie":"0.00","out_of_limits":false,"rated":false,"kept_minimum":null,"name":null,"sitting":null},{"seat":3,"wager":null,"usual":[],"last_tie":"0.00","out_of_limits":false,"rated":false,"kept_minimum":null,"name":null,"sitting":null},{"seat":4,"wager":null,"usual":[],"last_tie":"0.00","out_of_limits":false,"rated":false,"kept_minimum":null,"name":null,"sitting":null},{"seat":5,"wager":null,"usual":[],"last_tie":"0.00","out_of_limits":false,"rated":false,"kept_minimum":null,"name":null,"sitting":null},{"seat":6,"wager":null,"usual":[],"last_tie":"0.00","out_of_limits":false,"rated":false,"kept_minimum":null,"name":null,"sitting":null},{"seat":7,"wager":null,"usual":[],"last_tie":"0.00","out_of_limits":false,"rated":false,"kept_minimum":null,"name":null,"sitting":null},{"seat":8,"wager":null,"usual":[],"last_tie":"0.00","out_of_limits":false,"rated":false,"kept_minimum":null,"name":null,"sitting":null},{"seat":9,"wager":null,"usual":[],"last_tie":"0.00","out_of_limits":false,"rated":false,"kept_minimum":null,"name":null,"sitting":null}],"round":{"number":1,"rules_version":1,"opened_at":"2030-03-01T17:00:00Z","settled":true,"void":false,"corrected":false,"seats_only":false,"withheld":false,"dealer":[{"draw":2,"at":"2030-03-01T17:00:30Z","source":"shoe","place":{"kind":"dealer","deal":0,"seat":null},"face":"up","card":"KD","read_as":null,"blank":false,"mark":null,"may_retype":false}],"hands":[{"seat":1,"wager":{"initial":"25.00","tie":"0.00","for_dealer":"0.00","initial_origin":"keyed","tie_origin":"keyed"},"cards":[{"draw":1,"at":"2030-03-01T17:00:30Z","source":"shoe","place":{"kind":"seat","deal":0,"seat":1},"face":"up","card":"2C","read_as":null,"blank":false,"mark":null,"may_retype":false}],"outcome":"lose","decision":null,"may_decide":false,"war_due":"0.00","surrender_refund":"0.00","calls":[],"difference":"0.00","net":"-25.00","out_of_limits":false,"difference_for_dealer":"0.00","overturned":null,"chips_alert":null}],"draws":[{"draw":1,"at":"2030-03-01T17:00:30Z","source":"shoe","place":{"kind":"seat","deal":0,"seat":1},"face":"up","card":"2C","read_as":null,"blank":false,"mark":null,"may_retype":false},{"draw":2,"at":"2030-03-01T17:00:30Z","source":"shoe","place":{"kind":"dealer","deal":0,"seat":null},"face":"up","card":"KD","read_as":null,"blank":false,"mark":null,"may_retype":false}],"due":null,"burned":0,"burns_due":0,"currency":"USD"},"earlier":null,"held_cards":[],"burns_due":0,"last_round":false,"next_batch":{"colour":"red","status":"unshuffled"},"session":null,"refusals":{"wager":"The table is closed.","move_wager":"The table is closed.","clear_wagers":"The table is closed.","seats_only":"The table is closed.","rebet":"The table is closed.","undo":"The table is closed.","undo_wager":"The table is closed.","name_seat":"Only a game for points names its players.","deal":"The table is closed.","all_to_war":"No seat has a decision to make.","cover_card":"The table is closed.","load_shoe":"The table is closed.","reshuffle":"The discards are shuffled only to finish a round. Between rounds, load the next shoe.","count_tray":"The table is closed.","close_table":"The table is closed.","fill":"The table is closed.","credit":"The table is closed.","marker":"The table is closed.","repay_marker":"The table is closed.","pass_marker":"No marker is unpaid.","correct_chips":"No player''s chips have been noted since the opener.","buy_in":"The table is closed.","rate_player":"The table is closed."},"burned_cards":[],"staff":[],"slips":[],"coming_limits":null,"question":null,"pit_approved":false,"has_pit":false,"check":null,"day":"2030-03-01","batches":[{"colour":"red","status":"unshuffled"}],"outstanding":[],"clock_ahead":0,"last_buy_ins":{"1":"3500.00"},"undoes":null,"quick_amounts":["5.00","10.00","15.00","25.00","50.00","100.00"],"recent":[{"number":1,"war":false,"outcomes":{"1":"lose"}}],"house":{"name":"","currency":"USD","locale":"en_US","paper":"letter","chips":{"5000.00":"gray","1000.00":"orange","500.00":"purple","100.00":"black","25.00":"green","20.00":"yellow","5.00":"red","2.50":"pink","2.00":"blue","1.00":"white","0.50":"coin","0.25":"coin","0.10":"coin","0.05":"coin","0.01":"coin"}},"drop_currencies":{},"markers":[],"noted_chips":[],"chip_cameras_trusted":null,"camera_deals":false,"deck_score":null},"last_entry":38,"day":"2030-03-01","started_at":"2030-03-01T17:00:30Z","raised":{"cash_logging:8eab6fde":"2030-03-01T17:00:30Z"},"cards_change_by":"2030-03-05T21:00:00Z","paused":null,"stopped":false,"cash_logging_level":"3000.00","tray_difference_level":"100.00","cash_report_level":"10000.00","timezone":"America/New_York","day_starts":"06:00:00","roster_at":"2026-12-31T21:28:34.873745Z","pins_to_send":[],"unlike_roster":{},"not_on_roster":[],"last_pit_drop":"2026-12-31T21:28:35.241288Z","cash_notices":[{"code":"cash_logging","text":"Tell the floor: seat 1''s cash is to be logged.","day":"2030-03-01","seat":1,"player":null,"amount":"3500.00","currency":"USD","first_buy_in":1,"voids":0}]},"totals":{"rounds":1,"wagered":"25.00","win":"25.00","pace":0,"currency":"USD"},"behind":0,"earlier_totals":[],"origins":{"seen":"0.00","keyed":"25.00","carried":"0.00"},"chip_incidents":[]}');
INSERT INTO pit.drops VALUES ('CW-01', '2030-03-01', 'USD', 350000, NULL, 'owner', '2026-12-31 21:28:34.923034+00');
INSERT INTO pit.drops VALUES ('CW-01', '2030-03-01', 'USD', 352000, 'A note was stuck in the box', 'owner', '2026-12-31 21:28:35.241288+00');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 1, '2030-03-01', NULL, 'journal_started', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":1,"at":"2030-03-01T17:00:00Z","day":"2030-03-01","round":null,"actor":"(table)","kind":"journal_started","version":1,"data":{"journal":"eb61c655385a491187dd32705d22d4fe","table":"CW-01","practice":false}}', '09c463159eb584d6491fb8156322f8df2c3c86df55ca8f42f701960bbb518dae');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 2, '2030-03-01', NULL, 'table_started', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":2,"at":"2030-03-01T17:00:00Z","day":"2030-03-01","round":null,"actor":"(table)","kind":"table_started","version":1,"data":{"program_version":"0.2.0","shoe_driver":"beetek","shuffler_driver":"manual","stopped_at":"2030-03-01T17:00:00Z"}}', '96c0f6361802837cd0b98676379dbcfdf77c9b29552f66044db8a64815c6de4d');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 3, '2030-03-01', NULL, 'rules_adopted', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":3,"at":"2030-03-01T17:00:00Z","day":"2030-03-01","round":null,"actor":"(table)","kind":"rules_adopted","version":1,"data":{"rules_version":1,"rules":{"preset":"even-money","enforce_regulation":true,"decks_per_shoe":6,"shuffle":"hand","cover_card":true,"card_hours":100,"burn_new_shoe":0,"burn_new_dealer":0,"burn_each_round":0,"surrender":true,"smallest_chip":"0.50","war_burn":0,"war_burn_at":"once","war_order":"players_first","second_tie":"pays_double","tie_odds":10,"tie_on_war":false,"tie_alone":false,"points":false,"starting_stack":"100.00","session_rounds":0,"session_minutes":0.0}}}', 'e2ba09c96fcca2b6e9b760dbec70535f79df358e12be3eab233b517e4ae690c1');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 4, '2030-03-01', NULL, 'limits_set', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":4,"at":"2030-03-01T17:00:00Z","day":"2030-03-01","round":null,"actor":"(table)","kind":"limits_set","version":1,"data":{"limits":{"seats":9,"minimum":"5.00","maximum":"500.00","tie_minimum":"1.00","tie_maximum":"500.00","late_change_limit":"0.00"},"by":"configuration","kept_minimums":{}}}', '9c508c82b3866c3553b853a6a0bb2868734b08665f44d87daedd3a7d07369f36');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 5, '2030-03-01', NULL, 'staff_added', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":5,"at":"2030-03-01T17:00:00Z","day":"2030-03-01","round":null,"actor":"m","kind":"staff_added","version":1,"data":{"badge":"m","name":"Mia Chen","role":"manager","has_pin":true}}', 'd9f39987990c274f145edbee5ef9449b650ede8ffc481d5890b2fbb02e2552b6');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 6, '2030-03-01', NULL, 'staff_added', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":6,"at":"2030-03-01T17:00:00Z","day":"2030-03-01","round":null,"actor":"m","kind":"staff_added","version":1,"data":{"badge":"f","name":"Fay Ward","role":"floor","has_pin":true,"approver":"m"}}', '5cf832bfc6e9cbbeaaefd48f33cfab07f3327de1a3aacf2d4d926399fe050e2d');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 7, '2030-03-01', NULL, 'staff_added', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":7,"at":"2030-03-01T17:00:00Z","day":"2030-03-01","round":null,"actor":"m","kind":"staff_added","version":1,"data":{"badge":"ann","name":"Ann Lee","role":"dealer","has_pin":true,"approver":"m"}}', 'b187b701a0fc98cd86d1103a585f9e56d16b072b593cab5cb8034e0fbbf5c0cb');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 8, '2030-03-01', NULL, 'staff_added', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":8,"at":"2030-03-01T17:00:00Z","day":"2030-03-01","round":null,"actor":"m","kind":"staff_added","version":1,"data":{"badge":"bo","name":"Bo Diaz","role":"dealer","has_pin":true,"approver":"m"}}', 'e447fbaa8a89d0c7df60a0afc18bff99b3b636eb54abb4b33f356b7f9ae7de53');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 9, '2030-03-01', NULL, 'dealer_signed_in', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":9,"at":"2030-03-01T17:00:00Z","day":"2030-03-01","round":null,"actor":"ann","kind":"dealer_signed_in","version":1,"data":{"badge":"ann"}}', '74bde9199674887edc524ee8192abf1542f130f0e6338ebf4e27a6ae2e8ac07e');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 10, '2030-03-01', NULL, 'table_opened', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":10,"at":"2030-03-01T17:00:00Z","day":"2030-03-01","round":null,"actor":"ann","kind":"table_opened","version":1,"data":{"chips":{"100.00":100},"dealer":"ann","approver":"f"}}', '6fae7ea39215a07f1f55f02ecc42abfd65fe9dda5f8c4eb0518c62dc09e1adde');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 11, '2030-03-01', NULL, 'cards_registered', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":11,"at":"2030-03-01T17:00:00Z","day":"2030-03-01","round":null,"actor":"ann","kind":"cards_registered","version":1,"data":{"colours":["red"],"decks":6,"approver":"f"}}', '5bd8460048d6924e465c857e216bc5cc82b21687d0ff1b2ed7a07813dcdce665');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 12, '2030-03-01', NULL, 'step_taken', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":12,"at":"2030-03-01T17:00:00Z","day":"2030-03-01","round":null,"actor":"ann","kind":"step_taken","version":1,"data":{"step":"load_shoe","entries":2}}', 'c0056efd3b7e3c19ecb9ba50e1ddc12bc5a27bbf3ac2a33d66b66c59176ed967');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 13, '2030-03-01', NULL, 'batch_shuffled', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":13,"at":"2030-03-01T17:00:00Z","day":"2030-03-01","round":null,"actor":"ann","kind":"batch_shuffled","version":1,"data":{"batch":"red","by":"dealer"}}', '6fa0d29d160d867c98c2de3d1e3cd70cde56e0acbcfce35b2cd4c3f1bdf6bcaf');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 14, '2030-03-01', NULL, 'shoe_loaded', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":14,"at":"2030-03-01T17:00:00Z","day":"2030-03-01","round":null,"actor":"ann","kind":"shoe_loaded","version":1,"data":{"shoe":1,"batch":"red","cards":312,"first_draw":1,"already_drawn":0,"burns":0,"releases":false}}', '7fd6001a53d719586f4a46d72a3698b8a8af02cb0dafeb175f15e2581ccd0dad');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 15, '2030-03-01', NULL, 'wagers_set', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":15,"at":"2030-03-01T17:00:00Z","day":"2030-03-01","round":null,"actor":"ann","kind":"wagers_set","version":1,"data":{"wagers":{"1":{"initial":"25.00","tie":"0.00","for_dealer":"0.00","initial_origin":"keyed","tie_origin":"keyed"}},"by":"dealer","keyed":1}}', '014fbd92d982ca0b8c967976fee737fcfc08a52d6df091df23a923dba7a6b32b');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 16, '2030-03-01', NULL, 'buy_in_taken', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":16,"at":"2030-03-01T17:00:00Z","day":"2030-03-01","round":null,"actor":"ann","kind":"buy_in_taken","version":1,"data":{"number":1,"day":"2030-03-01","seat":1,"amount":"3500.00"}}', '67c5a2895851547e54c0cee42fb88582e2ce546ea9f74cb0a3f0d26ffcd665e9');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 17, '2030-03-01', NULL, 'notice_raised', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":17,"at":"2030-03-01T17:00:00Z","day":"2030-03-01","round":null,"actor":"ann","kind":"notice_raised","version":1,"data":{"code":"cash_logging","text":"Tell the floor: seat 1''s cash is to be logged.","cash":{"day":"2030-03-01","seat":1,"amount":"3500.00","currency":"USD","buy_in":1}}}', '58dcf695e9041aabf004ae38280fbb05a13828f4d9a8d088c622fc1c2d1c6bcd');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 18, '2030-03-01', NULL, 'step_taken', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":18,"at":"2030-03-01T17:00:00Z","day":"2030-03-01","round":null,"actor":"ann","kind":"step_taken","version":1,"data":{"step":"deal","entries":1}}', 'a737283a561580f391963c1b2b23f074068767e9bf3ae592b000443d96584e7e');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 19, '2030-03-01', 1, 'round_opened', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":19,"at":"2030-03-01T17:00:00Z","day":"2030-03-01","round":1,"actor":"ann","kind":"round_opened","version":2,"data":{"record":{"number":1,"follows":0,"day":"2030-03-01","opened_at":"2030-03-01T17:00:00Z","opened_by":"dealer","dealer":"ann","shoe":1,"rules_version":1,"seats_only":false,"wagers":{"1":{"initial":"25.00","tie":"0.00","for_dealer":"0.00","initial_origin":"keyed","tie_origin":"keyed"}},"players":{},"agreed":{},"agreed_war_ties":{},"deals_begun":0,"deals_out":0,"skipped":{},"decisions":{},"sensed_war_ties":{},"draws":[],"deals":0,"outcomes":{},"payouts":[],"void":false,"corrected":false}}}', '9d67fba4a1b72f8b550b17d9e3cfc2f60e19f76c4ee5f716ad324a447f465d2a');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 20, '2030-03-01', NULL, 'card_drawn', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":20,"at":"2030-03-01T17:00:30Z","day":"2030-03-01","round":null,"actor":"(shoe)","kind":"card_drawn","version":1,"data":{"draw":1,"source":"shoe","seal":"087d68141d9747cb4107c5d16c1c75f338bafcf31954ad937c6ad6f5a614f913"}}', '08dd994e74f65553f7f4268b94e7c7a67a7f952e793fc5fad5f5d250bc96b309');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 21, '2030-03-01', 1, 'card_placed', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":21,"at":"2030-03-01T17:00:30Z","day":"2030-03-01","round":1,"actor":"(shoe)","kind":"card_placed","version":1,"data":{"draw":1,"place":{"kind":"seat","deal":0,"seat":1},"round":1,"card":"2C","salt":"cd0d2eae22c786111e898d2d01222223","unreadable":false}}', 'f3e81321d578d61355e99f1ecc9395d4e6c7187073fb9dc196fe9ca46f3b090d');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 22, '2030-03-01', NULL, 'card_drawn', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":22,"at":"2030-03-01T17:00:30Z","day":"2030-03-01","round":null,"actor":"(shoe)","kind":"card_drawn","version":1,"data":{"draw":2,"source":"shoe","seal":"a5b4aa009fc5a15fb300b344f76a336f1b60cdc1e6985b88370ec42d3bd77b47"}}', '8f533f2eff2042988cf86045ffe26c09169be635f8b428b83426b96a55957bec');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 23, '2030-03-01', 1, 'card_placed', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":23,"at":"2030-03-01T17:00:30Z","day":"2030-03-01","round":1,"actor":"(shoe)","kind":"card_placed","version":1,"data":{"draw":2,"place":{"kind":"dealer","deal":0},"round":1,"card":"KD","salt":"15bcf81799e2313f1669beed5e963f94","unreadable":false}}', '02fdd9426cb6f45db74fefc82bd0ce1a020dd4a2c276264de1f8f5f20d1320e9');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 24, '2030-03-01', 1, 'round_settled', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":24,"at":"2030-03-01T17:00:30Z","day":"2030-03-01","round":1,"actor":"(shoe)","kind":"round_settled","version":2,"data":{"record":{"number":1,"follows":0,"day":"2030-03-01","opened_at":"2030-03-01T17:00:00Z","opened_by":"dealer","dealer":"ann","shoe":1,"rules_version":1,"seats_only":false,"wagers":{"1":{"initial":"25.00","tie":"0.00","for_dealer":"0.00","initial_origin":"keyed","tie_origin":"keyed"}},"players":{},"agreed":{},"agreed_war_ties":{},"deals_begun":0,"deals_out":0,"skipped":{},"decisions":{},"sensed_war_ties":{},"draws":[{"id":1,"at":"2030-03-01T17:00:30Z","source":"shoe","card":"2C","place":{"kind":"seat","deal":0,"seat":1}},{"id":2,"at":"2030-03-01T17:00:30Z","source":"shoe","card":"KD","place":{"kind":"dealer","deal":0}}],"deals":1,"outcomes":{"1":"lose"},"payouts":[{"seat":1,"wager":"initial","action":"take","stake":"25.00","net":"-25.00","odds":0,"for_dealer":false,"wars":0}],"settled_at":"2030-03-01T17:00:30Z","void":false,"corrected":false,"booked":{"1":"-25.00"}},"gains":{"1":"-25.00"},"first":true}}', '8b4256097282f74db88e680a15799d8d359a5ec5c9687f8799631856312471f2');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 25, '2030-03-01', 1, 'calls_shown', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":25,"at":"2030-03-01T17:00:30Z","day":"2030-03-01","round":1,"actor":"(shoe)","kind":"calls_shown","version":1,"data":{"round":1,"deals_begun":1}}', 'a313e285983c0875b19e35d8d43ae812c740382f22493a0ed51eeb4e29dcb1bf');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 26, '2030-03-01', NULL, 'shoe_ended', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":26,"at":"2030-03-01T17:00:30Z","day":"2030-03-01","round":null,"actor":"ann","kind":"shoe_ended","version":1,"data":{"shoe":1,"last_draw":2}}', '5c1235efcf243c7bfb3145c5217e0fe32c07cb308e74d5b4b94a8fd20efcf5e4');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 27, '2030-03-01', NULL, 'cards_released', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":27,"at":"2030-03-01T17:00:30Z","day":"2030-03-01","round":null,"actor":"ann","kind":"cards_released","version":1,"data":{"shoe":1,"last_draw":2}}', '5436ca22c457a2c6feb9a8d6bd3f937917cfbe25b2fad7162d85d7413b17d49b');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 28, '2030-03-01', NULL, 'wagers_set', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":28,"at":"2030-03-01T17:00:30Z","day":"2030-03-01","round":null,"actor":"ann","kind":"wagers_set","version":1,"data":{"wagers":{},"by":"table"}}', '8c24c562f19dbf9cdf5498405c176a5a0e38ed069064c76c8ed3646c96d33bbc');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 29, '2030-03-01', NULL, 'table_closed', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":29,"at":"2030-03-01T17:00:30Z","day":"2030-03-01","round":null,"actor":"ann","kind":"table_closed","version":1,"data":{"chips":{"100.00":65,"0.50":50},"dealer":"ann","approver":"f"}}', '6aef9208b3caf5914eb68f72116874f45aac2145a603f1b9df6d38ae5aedc20b');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 30, '2030-03-01', NULL, 'roster_followed', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":30,"at":"2030-03-01T18:00:30Z","day":"2030-03-01","round":null,"actor":"(pit)","kind":"roster_followed","version":1,"data":{"on":true}}', 'fbeba9377d44e5d0583702462b607a0dd6bee3d01db77e62f9d3f7e89f827d80');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 31, '2030-03-01', NULL, 'staff_listed', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":31,"at":"2030-03-01T18:00:30Z","day":"2030-03-01","round":null,"actor":"(pit)","kind":"staff_listed","version":1,"data":{"badge":"n-5","name":"Nĭno Floor","role":"floor","enabled":true,"row":{"at":"2026-12-31T21:28:34.776339Z","enabled":true},"approver":"pit:owner","loses_pin":false}}', '4a951c7bb8acefdb0a37ada4bdcac323c2637e2aa2274d9a977e0cd572786a4b');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 32, '2030-03-01', NULL, 'pin_changed', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":32,"at":"2030-03-01T18:00:30Z","day":"2030-03-01","round":null,"actor":"(pit)","kind":"pin_changed","version":1,"data":{"badge":"n-5","on_roster_at":"2026-12-31T21:28:34.848136Z"}}', '59f45b80a790451919cec24066360a3d66f98d31bd1a7d643fb2ff7cfe07de3f');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 33, '2030-03-01', NULL, 'staff_listed', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":33,"at":"2030-03-01T18:00:30Z","day":"2030-03-01","round":null,"actor":"(pit)","kind":"staff_listed","version":1,"data":{"badge":"m","name":"Mia Chen","role":"manager","enabled":true,"row":{"at":"2026-12-31T21:28:34.781591Z","enabled":true},"approver":"pit:owner","loses_pin":false}}', '5f6e5b5b232269335cd39d2114f2b4d84e0bbe5b8c0022b50bf6ab6943cb8120');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 34, '2030-03-01', NULL, 'staff_listed', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":34,"at":"2030-03-01T18:00:30Z","day":"2030-03-01","round":null,"actor":"(pit)","kind":"staff_listed","version":1,"data":{"badge":"f","name":"Fay Ward","role":"floor","enabled":true,"row":{"at":"2026-12-31T21:28:34.782033Z","enabled":true},"approver":"pit:owner","loses_pin":false}}', 'a7ac8895eb6de39c3efafcbaef1265a4a917af4c911fdb6e958c2d1b7f7d70ef');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 35, '2030-03-01', NULL, 'staff_listed', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":35,"at":"2030-03-01T18:00:30Z","day":"2030-03-01","round":null,"actor":"(pit)","kind":"staff_listed","version":1,"data":{"badge":"ann","name":"Ann Lee","role":"dealer","enabled":true,"row":{"at":"2026-12-31T21:28:34.782356Z","enabled":true},"approver":"pit:owner","loses_pin":false}}', '52519ebe3095e91c19c6240bc4a51d01024a2454fc17eae999a46cc33bd67aa1');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 36, '2030-03-01', NULL, 'staff_listed', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":36,"at":"2030-03-01T18:00:30Z","day":"2030-03-01","round":null,"actor":"(pit)","kind":"staff_listed","version":1,"data":{"badge":"bo","name":"Bo Diaz","role":"dealer","enabled":false,"row":{"at":"2026-12-31T21:28:34.873745Z","enabled":false},"approver":"pit:owner","loses_pin":false}}', 'c8b0ab22907c0a9b88d3792753fc91ac98d038749a73d2734665508c60e840e6');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 37, '2030-03-01', NULL, 'drop_entered', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":37,"at":"2030-03-01T18:00:30Z","day":"2030-03-01","round":null,"actor":"(pit)","kind":"drop_entered","version":1,"data":{"day":"2030-03-01","amount":"3500.00","approver":"pit:owner","currency":"USD","in_pit_at":"2026-12-31T21:28:34.923034Z"}}', '868af09ea5cf0ec501750135ee62b76042f881eaef09c266ddb7706ce21738c8');
INSERT INTO pit.entries VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 38, '2030-03-01', NULL, 'drop_entered', '{"journal":"eb61c655385a491187dd32705d22d4fe","seq":38,"at":"2030-03-01T18:00:30Z","day":"2030-03-01","round":null,"actor":"(pit)","kind":"drop_entered","version":1,"data":{"day":"2030-03-01","amount":"3520.00","approver":"pit:owner","currency":"USD","reason":"A note was stuck in the box","in_pit_at":"2026-12-31T21:28:35.241288Z"}}', '165abd61502b781d3f0cb6c065bc66914918d92654f48642d4efc181d43b5997');
INSERT INTO pit.hands VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 24, 1, NULL, 2500, 0, -2500);
INSERT INTO pit.hidden_cards VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 1, 1, '2C', 'cd0d2eae22c786111e898d2d01222223');
INSERT INTO pit.hidden_cards VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 1, 2, 'KD', '15bcf81799e2313f1669beed5e963f94');
INSERT INTO pit.journals VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', false, NULL, 0, '2026-12-31 21:28:34.694992+00');
INSERT INTO pit.pins VALUES ('n-5', '$argon2id$v=19$m=19456,t=2,p=1$KMu1EA8SImPtIBqwfvyQSg$Nnq2VVfigKD0jSnZ7lbWxy4lpzbrdubb+N/nYtVO1ZE', 'owner', 'owner', '2026-12-31 21:28:34.848136+00');
INSERT INTO pit.roster VALUES ('n-5', 'n-5', 'Nĭno Floor', 'floor', true, false, 'owner', '2026-12-31 21:28:34.776339+00');
INSERT INTO pit.roster VALUES ('m', 'm', 'Mia Chen', 'manager', true, false, 'owner', '2026-12-31 21:28:34.781591+00');
INSERT INTO pit.roster VALUES ('f', 'f', 'Fay Ward', 'floor', true, false, 'owner', '2026-12-31 21:28:34.782033+00');
INSERT INTO pit.roster VALUES ('ann', 'ann', 'Ann Lee', 'dealer', true, false, 'owner', '2026-12-31 21:28:34.782356+00');
INSERT INTO pit.roster VALUES ('bo', 'bo', 'Bo Diaz', 'dealer', true, false, 'owner', '2026-12-31 21:28:34.782696+00');
INSERT INTO pit.roster VALUES ('bo', 'bo', 'Bo Diaz', 'dealer', false, false, 'owner', '2026-12-31 21:28:34.873745+00');
INSERT INTO pit.rounds VALUES ('CW-01', 'eb61c655385a491187dd32705d22d4fe', 24, 1, '2030-03-01 17:00:00+00', 'ann', 'Ann Lee', false, false, 2500);
INSERT INTO pit.signed_days VALUES ('2030-03-01', '[["CW-01",[{"eb61c655385a491187dd32705d22d4fe":[29,"6aef9208b3caf5914eb68f72116874f45aac2145a603f1b9df6d38ae5aedc20b"]},{"$time":"2030-03-01T17:00:30+00:00"},{"$day":"2030-03-01"},1,1],{"day":[{"$sheet":[{"table":"CW-01","day":{"$day":"2030-03-01"},"practice":false,"house":"","currency":"USD","points":false},{"opener":{"$cents":1000000},"closer":{"$cents":652500},"fills":{"$cents":0},"credits":{"$cents":0},"drop":{"$cents":350000},"win":{"$cents":2500},"hold":0.0071,"card_win":{"$cents":2500},"carried_win":{"$cents":0},"difference":{"$cents":0},"drop_is_estimate":false,"buy_ins":{"$cents":350000},"changed_while_closed":{"$cents":0},"rounds":1,"voids":0,"corrected":0,"seats_only_rounds":0,"minutes":0.5,"rounds_per_hour":120.0,"wagered":{"$cents":2500},"carried_wagers":{"$cents":0},"actual_win":{"$cents":2500},"theoretical_win":{"$cents":58},"band_low":{"$cents":-5124},"band_high":{"$cents":5241},"tokes":{"$cents":0},"seen_wagers":{"$cents":0},"keyed_wagers":{"$cents":2500},"replaced_drops":[],"drop_approvers":["pit:owner"],"buy_ins_voided":{"$cents":0},"void_approvers":[],"markers_issued":{"$cents":0},"markers_repaid":{"$cents":0},"markers_unpaid":{"$cents":0},"seen_win":{"$cents":0},"keyed_win":{"$cents":2500},"mispaid":{"$cents":0},"unexplained":{"$cents":0},"mispays_stood":0,"late_bets_stood":0,"shifts":[{"from":{"$time":"2030-03-01T17:00:00+00:00"},"to":{"$time":"2030-03-01T17:00:30+00:00"},"dealers":["ann"],"answerable":"ann","opener":{"$cents":1000000},"closer":{"$cents":652500},"fills":{"$cents":0},"credits":{"$cents":0},"drop":{"$cents":350000},"win":{"$cents":2500},"hold":0.0071,"card_win":{"$cents":2500},"carried_win":{"$cents":0},"difference":{"$cents":0},"markers_issued":{"$cents":0},"markers_repaid":{"$cents":0},"markers_unpaid":{"$cents":0},"seen_win":{"$cents":0},"keyed_win":{"$cents":2500},"mispaid":{"$cents":0},"unexplained":{"$cents":0},"rounds":1,"voids":0,"corrected":0,"seats_only_rounds":0,"minutes":0.5,"rounds_per_hour":120.0,"wagered":{"$cents":2500},"carried_wagers":{"$cents":0},"actual_win":{"$cents":2500},"theoretical_win":{"$cents":58},"band_low":{"$cents":-5124},"band_high":{"$cents":5241},"tokes":{"$cents":0},"seen_wagers":{"$cents":0},"keyed_wagers":{"$cents":2500}}],"slips":[{"slip":"opener","number":1,"at":{"$time":"2030-03-01T17:00:00+00:00"},"amount":{"$cents":1000000},"chips":{"100.00":100},"differences":{},"dealer":"ann","approver":"f","void":false,"void_reason":null,"voided_at":null,"void_approver":null},{"slip":"closer","number":1,"at":{"$time":"2030-03-01T17:00:30+00:00"},"amount":{"$cents":652500},"chips":{"100.00":65,"0.50":50},"differences":{},"dealer":"ann","approver":"f","void":false,"void_reason":null,"voided_at":null,"void_approver":null}],"corrections":[],"notices":[{"at":{"$time":"2030-03-01T17:00:00+00:00"},"code":"cash_logging","text":"Tell the floor: seat 1''s cash is to be logged.","player":null}],"drops":[{"at":{"$time":"2026-12-31T21:28:34.923034+00:00"},"amount":{"$cents":350000},"replaces":null,"approver":"pit:owner","reason":null}],"voided_buy_ins":[],"markers":[],"marker_payments":[],"unpaid_markers":[],"mispays":[],"late_bets":[]},["table","day","practice","opener","closer","fills","credits","drop","win","hold","card_win","carried_win","difference","drop_is_estimate","buy_ins","changed_while_closed","rounds","voids","corrected","seats_only_rounds","minutes","rounds_per_hour","wagered","carried_wagers","actual_win","theoretical_win","band_low","band_high","replaced_drops","drop_approvers","buy_ins_voided","void_approvers","house","currency","points","tokes","markers_issued","markers_repaid","markers_unpaid","seen_wagers","keyed_wagers","seen_win","keyed_win","mispaid","unexplained","mispays_stood","late_bets_stood","slips","corrections"],[{"opener":{"$cents":1000000},"closer":{"$cents":652500},"fills":{"$cents":0},"credits":{"$cents":0},"drop":{"$cents":350000},"win":{"$cents":2500},"hold":0.0071,"card_win":{"$cents":2500},"carried_win":{"$cents":0},"difference":{"$cents":0},"drop_is_estimate":false,"buy_ins":{"$cents":350000},"changed_while_closed":{"$cents":0},"rounds":1,"voids":0,"corrected":0,"seats_only_rounds":0,"minutes":0.5,"rounds_per_hour":120.0,"wagered":{"$cents":2500},"carried_wagers":{"$cents":0},"actual_win":{"$cents":2500},"theoretical_win":{"$cents":58},"band_low":{"$cents":-5124},"band_high":{"$cents":5241},"tokes":{"$cents":0},"seen_wagers":{"$cents":0},"keyed_wagers":{"$cents":2500},"replaced_drops":[],"drop_approvers":["pit:owner"],"buy_ins_voided":{"$cents":0},"void_approvers":[],"markers_issued":{"$cents":0},"markers_repaid":{"$cents":0},"markers_unpaid":{"$cents":0},"seen_win":{"$cents":0},"keyed_win":{"$cents":2500},"mispaid":{"$cents":0},"unexplained":{"$cents":0},"mispays_stood":0,"late_bets_stood":0,"slips":"opener 1: 10000.00 at 2030-03-01T17:00:00+00:00, dealer ann, approved by f | closer 1: 6525.00 at 2030-03-01T17:00:30+00:00, dealer ann, approved by f","corrections":""}],"en_US","letter",[{"$cents":300000},{"$cents":1000000}]]}],"exceptions":[{"$sheet":[{"table":"CW-01","day":{"$day":"2030-03-01"},"practice":false,"house":"","currency":"USD","points":false},{"exceptions":[]},["table","day","practice","at","kind","amount","by","text","reason","name","house","currency","points"],[],"en_US","letter",[{"$cents":300000},{"$cents":1000000}]]}]}]]', 'owner', '2026-12-31 21:28:35.19021+00');
INSERT INTO pit.summaries VALUES ('CW-01', '2030-03-01', 'day', '2cecd4a237d7d917', '[{"eb61c655385a491187dd32705d22d4fe":[29,"6aef9208b3caf5914eb68f72116874f45aac2145a603f1b9df6d38ae5aedc20b"]},{"$time":"2030-03-01T17:00:30+00:00"},{"$day":"2030-03-01"},1,1]', '[{"$sheet":[{"table":"CW-01","day":{"$day":"2030-03-01"},"practice":false,"house":"","currency":"USD","points":false},{"opener":{"$cents":1000000},"closer":{"$cents":652500},"fills":{"$cents":0},"credits":{"$cents":0},"drop":{"$cents":350000},"win":{"$cents":2500},"hold":0.0071,"card_win":{"$cents":2500},"carried_win":{"$cents":0},"difference":{"$cents":0},"drop_is_estimate":false,"buy_ins":{"$cents":350000},"changed_while_closed":{"$cents":0},"rounds":1,"voids":0,"corrected":0,"seats_only_rounds":0,"minutes":0.5,"rounds_per_hour":120.0,"wagered":{"$cents":2500},"carried_wagers":{"$cents":0},"actual_win":{"$cents":2500},"theoretical_win":{"$cents":58},"band_low":{"$cents":-5124},"band_high":{"$cents":5241},"tokes":{"$cents":0},"seen_wagers":{"$cents":0},"keyed_wagers":{"$cents":2500},"replaced_drops":[],"drop_approvers":["pit:owner"],"buy_ins_voided":{"$cents":0},"void_approvers":[],"markers_issued":{"$cents":0},"markers_repaid":{"$cents":0},"markers_unpaid":{"$cents":0},"seen_win":{"$cents":0},"keyed_win":{"$cents":2500},"mispaid":{"$cents":0},"unexplained":{"$cents":0},"mispays_stood":0,"late_bets_stood":0,"shifts":[{"from":{"$time":"2030-03-01T17:00:00+00:00"},"to":{"$time":"2030-03-01T17:00:30+00:00"},"dealers":["ann"],"answerable":"ann","opener":{"$cents":1000000},"closer":{"$cents":652500},"fills":{"$cents":0},"credits":{"$cents":0},"drop":{"$cents":350000},"win":{"$cents":2500},"hold":0.0071,"card_win":{"$cents":2500},"carried_win":{"$cents":0},"difference":{"$cents":0},"markers_issued":{"$cents":0},"markers_repaid":{"$cents":0},"markers_unpaid":{"$cents":0},"seen_win":{"$cents":0},"keyed_win":{"$cents":2500},"mispaid":{"$cents":0},"unexplained":{"$cents":0},"rounds":1,"voids":0,"corrected":0,"seats_only_rounds":0,"minutes":0.5,"rounds_per_hour":120.0,"wagered":{"$cents":2500},"carried_wagers":{"$cents":0},"actual_win":{"$cents":2500},"theoretical_win":{"$cents":58},"band_low":{"$cents":-5124},"band_high":{"$cents":5241},"tokes":{"$cents":0},"seen_wagers":{"$cents":0},"keyed_wagers":{"$cents":2500}}],"slips":[{"slip":"opener","number":1,"at":{"$time":"2030-03-01T17:00:00+00:00"},"amount":{"$cents":1000000},"chips":{"100.00":100},"differences":{},"dealer":"ann","approver":"f","void":false,"void_reason":null,"voided_at":null,"void_approver":null},{"slip":"closer","number":1,"at":{"$time":"2030-03-01T17:00:30+00:00"},"amount":{"$cents":652500},"chips":{"100.00":65,"0.50":50},"differences":{},"dealer":"ann","approver":"f","void":false,"void_reason":null,"voided_at":null,"void_approver":null}],"corrections":[],"notices":[{"at":{"$time":"2030-03-01T17:00:00+00:00"},"code":"cash_logging","text":"Tell the floor: seat 1''s cash is to be logged.","player":null}],"drops":[{"at":{"$time":"2026-12-31T21:28:34.923034+00:00"},"amount":{"$cents":350000},"replaces":null,"approver":"pit:owner","reason":null}],"voided_buy_ins":[],"markers":[],"marker_payments":[],"unpaid_markers":[],"mispays":[],"late_bets":[]},["table","day","practice","opener","closer","fills","credits","drop","win","hold","card_win","carried_win","difference","drop_is_estimate","buy_ins","changed_while_closed","rounds","voids","corrected","seats_only_rounds","minutes","rounds_per_hour","wagered","carried_wagers","actual_win","theoretical_win","band_low","band_high","replaced_drops","drop_approvers","buy_ins_voided","void_approvers","house","currency","points","tokes","markers_issued","markers_repaid","markers_unpaid","seen_wagers","keyed_wagers","seen_win","keyed_win","mispaid","unexplained","mispays_stood","late_bets_stood","slips","corrections"],[{"opener":{"$cents":1000000},"closer":{"$cents":652500},"fills":{"$cents":0},"credits":{"$cents":0},"drop":{"$cents":350000},"win":{"$cents":2500},"hold":0.0071,"card_win":{"$cents":2500},"carried_win":{"$cents":0},"difference":{"$cents":0},"drop_is_estimate":false,"buy_ins":{"$cents":350000},"changed_while_closed":{"$cents":0},"rounds":1,"voids":0,"corrected":0,"seats_only_rounds":0,"minutes":0.5,"rounds_per_hour":120.0,"wagered":{"$cents":2500},"carried_wagers":{"$cents":0},"actual_win":{"$cents":2500},"theoretical_win":{"$cents":58},"band_low":{"$cents":-5124},"band_high":{"$cents":5241},"tokes":{"$cents":0},"seen_wagers":{"$cents":0},"keyed_wagers":{"$cents":2500},"replaced_drops":[],"drop_approvers":["pit:owner"],"buy_ins_voided":{"$cents":0},"void_approvers":[],"markers_issued":{"$cents":0},"markers_repaid":{"$cents":0},"markers_unpaid":{"$cents":0},"seen_win":{"$cents":0},"keyed_win":{"$cents":2500},"mispaid":{"$cents":0},"unexplained":{"$cents":0},"mispays_stood":0,"late_bets_stood":0,"slips":"opener 1: 10000.00 at 2030-03-01T17:00:00+00:00, dealer ann, approved by f | closer 1: 6525.00 at 2030-03-01T17:00:30+00:00, dealer ann, approved by f","corrections":""}],"en_US","letter",[{"$cents":300000},{"$cents":1000000}]]}]');
INSERT INTO pit.summaries VALUES ('CW-01', '2030-03-01', 'shift', '1216ffa7efbd0336', '[{"eb61c655385a491187dd32705d22d4fe":[29,"6aef9208b3caf5914eb68f72116874f45aac2145a603f1b9df6d38ae5aedc20b"]},{"$time":"2030-03-01T17:00:30+00:00"},{"$day":"2030-03-01"},1,1]', '[{"$sheet":[{"table":"CW-01","day":{"$day":"2030-03-01"},"practice":false,"house":"","currency":"USD","points":false},{"shifts":[{"from":{"$time":"2030-03-01T17:00:00+00:00"},"to":{"$time":"2030-03-01T17:00:30+00:00"},"dealers":["ann"],"answerable":"ann","opener":{"$cents":1000000},"closer":{"$cents":652500},"fills":{"$cents":0},"credits":{"$cents":0},"drop":{"$cents":350000},"win":{"$cents":2500},"hold":0.0071,"card_win":{"$cents":2500},"carried_win":{"$cents":0},"difference":{"$cents":0},"markers_issued":{"$cents":0},"markers_repaid":{"$cents":0},"markers_unpaid":{"$cents":0},"seen_win":{"$cents":0},"keyed_win":{"$cents":2500},"mispaid":{"$cents":0},"unexplained":{"$cents":0},"rounds":1,"voids":0,"corrected":0,"seats_only_rounds":0,"minutes":0.5,"rounds_per_hour":120.0,"wagered":{"$cents":2500},"carried_wagers":{"$cents":0},"actual_win":{"$cents":2500},"theoretical_win":{"$cents":58},"band_low":{"$cents":-5124},"band_high":{"$cents":5241},"tokes":{"$cents":0},"seen_wagers":{"$cents":0},"keyed_wagers":{"$cents":2500}}]},["table","day","practice","from","to","dealers","answerable","opener","closer","fills","credits","drop","win","hold","card_win","carried_win","difference","rounds","voids","corrected","seats_only_rounds","minutes","rounds_per_hour","wagered","carried_wagers","actual_win","theoretical_win","band_low","band_high","house","currency","points","tokes","markers_issued","markers_repaid","markers_unpaid","seen_wagers","keyed_wagers","seen_win","keyed_win","mispaid","unexplained"],[{"from":{"$time":"2030-03-01T17:00:00+00:00"},"to":{"$time":"2030-03-01T17:00:30+00:00"},"dealers":["ann"],"answerable":"ann","opener":{"$cents":1000000},"closer":{"$cents":652500},"fills":{"$cents":0},"credits":{"$cents":0},"drop":{"$cents":350000},"win":{"$cents":2500},"hold":0.0071,"card_win":{"$cents":2500},"carried_win":{"$cents":0},"difference":{"$cents":0},"markers_issued":{"$cents":0},"markers_repaid":{"$cents":0},"markers_unpaid":{"$cents":0},"seen_win":{"$cents":0},"keyed_win":{"$cents":2500},"mispaid":{"$cents":0},"unexplained":{"$cents":0},"rounds":1,"voids":0,"corrected":0,"seats_only_rounds":0,"minutes":0.5,"rounds_per_hour":120.0,"wagered":{"$cents":2500},"carried_wagers":{"$cents":0},"actual_win":{"$cents":2500},"theoretical_win":{"$cents":58},"band_low":{"$cents":-5124},"band_high":{"$cents":5241},"tokes":{"$cents":0},"seen_wagers":{"$cents":0},"keyed_wagers":{"$cents":2500}}],"en_US","letter",[{"$cents":300000},{"$cents":1000000}]]}]');
INSERT INTO pit.summaries VALUES ('CW-01', '2030-03-01', 'dealer', '2d84b71fe3a8d22b', '[{"eb61c655385a491187dd32705d22d4fe":[29,"6aef9208b3caf5914eb68f72116874f45aac2145a603f1b9df6d38ae5aedc20b"]},{"$time":"2030-03-01T17:00:30+00:00"},{"$day":"2030-03-01"},1,1]', '[{"$sheet":[{"table":"CW-01","day":{"$day":"2030-03-01"},"practice":false,"house":"","currency":"USD","points":false},{"dealers":[{"badge":"ann","name":"Ann Lee","shifts_alone":1,"other_shifts":0,"drop":{"$cents":350000},"win":{"$cents":2500},"hold":0.0071,"difference":{"$cents":0},"rounds":1,"voids":0,"corrected":0,"seats_only_rounds":0,"minutes":0.5,"rounds_per_hour":120.0,"wagered":{"$cents":2500},"carried_wagers":{"$cents":0},"actual_win":{"$cents":2500},"theoretical_win":{"$cents":58},"band_low":{"$cents":-5124},"band_high":{"$cents":5241},"tokes":{"$cents":0},"seen_wagers":{"$cents":0},"keyed_wagers":{"$cents":2500},"markers_issued":{"$cents":0},"markers_repaid":{"$cents":0},"markers_unpaid":{"$cents":0},"mispaid":{"$cents":0},"unexplained":{"$cents":0},"mispays_stood":0,"late_bets_stood":0}],"mispays":[],"late_bets":[]},["table","day","practice","badge","name","shifts_alone","other_shifts","drop","win","hold","difference","rounds","voids","corrected","seats_only_rounds","minutes","rounds_per_hour","wagered","carried_wagers","actual_win","theoretical_win","band_low","band_high","house","currency","points","tokes","markers_issued","markers_repaid","markers_unpaid","seen_wagers","keyed_wagers","mispaid","unexplained","mispays_stood","late_bets_stood"],[{"badge":"ann","name":"Ann Lee","shifts_alone":1,"other_shifts":0,"drop":{"$cents":350000},"win":{"$cents":2500},"hold":0.0071,"difference":{"$cents":0},"rounds":1,"voids":0,"corrected":0,"seats_only_rounds":0,"minutes":0.5,"rounds_per_hour":120.0,"wagered":{"$cents":2500},"carried_wagers":{"$cents":0},"actual_win":{"$cents":2500},"theoretical_win":{"$cents":58},"band_low":{"$cents":-5124},"band_high":{"$cents":5241},"tokes":{"$cents":0},"seen_wagers":{"$cents":0},"keyed_wagers":{"$cents":2500},"markers_issued":{"$cents":0},"markers_repaid":{"$cents":0},"markers_unpaid":{"$cents":0},"mispaid":{"$cents":0},"unexplained":{"$cents":0},"mispays_stood":0,"late_bets_stood":0}],"en_US","letter",[{"$cents":300000},{"$cents":1000000}]]}]');
INSERT INTO pit.summaries VALUES ('CW-01', '2030-03-01', 'player', '51f5006d676470d8', '[{"eb61c655385a491187dd32705d22d4fe":[29,"6aef9208b3caf5914eb68f72116874f45aac2145a603f1b9df6d38ae5aedc20b"]},{"$time":"2030-03-01T17:00:30+00:00"},{"$day":"2030-03-01"},1,1]', '[{"$sheet":[{"table":"CW-01","day":{"$day":"2030-03-01"},"practice":false,"house":"","currency":"USD","points":false},{"players":[]},["table","day","practice","player","hands","average_wager","cash","cash_notice","rounds","voids","corrected","seats_only_rounds","minutes","rounds_per_hour","wagered","carried_wagers","actual_win","theoretical_win","band_low","band_high","house","currency","points","tokes","markers","markers_repaid","chips_in","chips_out","implied_win","seen_wagers","keyed_wagers","initial_wagered","initial_wagers"],[],"en_US","letter",[{"$cents":300000},{"$cents":1000000}]]}]');
INSERT INTO pit.summaries VALUES ('CW-01', '2030-03-01', 'exceptions', '2a0e2c15f983a624', '[{"eb61c655385a491187dd32705d22d4fe":[29,"6aef9208b3caf5914eb68f72116874f45aac2145a603f1b9df6d38ae5aedc20b"]},{"$time":"2030-03-01T17:00:30+00:00"},{"$day":"2030-03-01"},1,1]', '[{"$sheet":[{"table":"CW-01","day":{"$day":"2030-03-01"},"practice":false,"house":"","currency":"USD","points":false},{"exceptions":[]},["table","day","practice","at","kind","amount","by","text","reason","name","house","currency","points"],[],"en_US","letter",[{"$cents":300000},{"$cents":1000000}]]}]');
INSERT INTO pit.summaries VALUES ('CW-01', '2030-03-01', 'cash', '7ac44b6699b119d9', '[{"eb61c655385a491187dd32705d22d4fe":[29,"6aef9208b3caf5914eb68f72116874f45aac2145a603f1b9df6d38ae5aedc20b"]},{"$time":"2030-03-01T17:00:30+00:00"},{"$day":"2030-03-01"},1,1]', '[{"$sheet":[{"table":"CW-01","day":{"$day":"2030-03-01"},"practice":false,"house":"","currency":"USD","points":false},{"cash":[{"at":{"$time":"2030-03-01T17:00:00+00:00"},"seat":1,"player":null,"amount":{"$cents":350000},"dealer":"ann","void":false}]},["table","day","practice","at","seat","player","amount","dealer","void","house","currency","points"],[{"at":{"$time":"2030-03-01T17:00:00+00:00"},"seat":1,"player":null,"amount":{"$cents":350000},"dealer":"ann","void":false}],"en_US","letter",[{"$cents":300000},{"$cents":1000000}]]}]');
ALTER TABLE ONLY pit.acknowledgements
    ADD CONSTRAINT acknowledgements_pkey PRIMARY KEY (key);
ALTER TABLE ONLY pit.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY pit.alerts
    ADD CONSTRAINT alerts_pkey PRIMARY KEY (key);
ALTER TABLE ONLY pit.answers
    ADD CONSTRAINT answers_pkey PRIMARY KEY (table_id, journal, seq);
ALTER TABLE ONLY pit.beats
    ADD CONSTRAINT beats_pkey PRIMARY KEY (table_id, journal);
ALTER TABLE ONLY pit.drops
    ADD CONSTRAINT drops_pkey PRIMARY KEY (table_id, at);
ALTER TABLE ONLY pit.entries
    ADD CONSTRAINT entries_pkey PRIMARY KEY (table_id, journal, seq);
ALTER TABLE ONLY pit.faults
    ADD CONSTRAINT faults_pkey PRIMARY KEY (table_id, journal, seq);
ALTER TABLE ONLY pit.hands
    ADD CONSTRAINT hands_pkey PRIMARY KEY (table_id, journal, seq, seat);
ALTER TABLE ONLY pit.hidden_cards
    ADD CONSTRAINT hidden_cards_pkey PRIMARY KEY (table_id, shoe, draw, salt);
ALTER TABLE ONLY pit.journals
    ADD CONSTRAINT journals_pkey PRIMARY KEY (table_id, journal);
ALTER TABLE ONLY pit.members
    ADD CONSTRAINT members_pkey PRIMARY KEY (name);
ALTER TABLE ONLY pit.pins
    ADD CONSTRAINT pins_pkey PRIMARY KEY (at);
ALTER TABLE ONLY pit.requests
    ADD CONSTRAINT requests_pkey PRIMARY KEY (id);
ALTER TABLE ONLY pit.revocations
    ADD CONSTRAINT revocations_pkey PRIMARY KEY (name, at);
ALTER TABLE ONLY pit.roster
    ADD CONSTRAINT roster_pkey PRIMARY KEY (at);
ALTER TABLE ONLY pit.rounds
    ADD CONSTRAINT rounds_pkey PRIMARY KEY (table_id, journal, seq);
ALTER TABLE ONLY pit.signed_days
    ADD CONSTRAINT signed_days_pkey PRIMARY KEY (day);
ALTER TABLE ONLY pit.stills
    ADD CONSTRAINT stills_pkey PRIMARY KEY (table_id, name);
ALTER TABLE ONLY pit.summaries
    ADD CONSTRAINT summaries_pkey PRIMARY KEY (table_id, day, report);
CREATE INDEX alerts_by_time ON pit.alerts USING btree (since);
CREATE INDEX answers_by_request ON pit.answers USING btree (request);
CREATE INDEX entries_by_day ON pit.entries USING btree (day, table_id, journal, kind);
CREATE INDEX entries_by_round ON pit.entries USING btree (round, table_id, journal, kind);
CREATE INDEX requests_by_journal ON pit.requests USING btree (table_id, journal, at);
CREATE INDEX requests_by_time ON pit.requests USING btree (at);
CREATE INDEX roster_by_badge ON pit.roster USING btree (badge_key, at);
CREATE INDEX rounds_by_table ON pit.rounds USING btree (table_id, opened_at);
CREATE INDEX rounds_by_time ON pit.rounds USING btree (opened_at);
CREATE INDEX viewings_by_shoe ON pit.viewings USING btree (table_id, shoe);
CREATE TRIGGER adding BEFORE INSERT ON pit.drops FOR EACH ROW EXECUTE FUNCTION pit.adding_drops();
CREATE TRIGGER adding BEFORE INSERT ON pit.pins FOR EACH ROW EXECUTE FUNCTION pit.adding_pins();
CREATE TRIGGER adding BEFORE INSERT ON pit.roster FOR EACH ROW EXECUTE FUNCTION pit.adding_roster();
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON pit.acknowledgements FOR EACH STATEMENT EXECUTE FUNCTION pit.append_only();
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON pit.alerts FOR EACH STATEMENT EXECUTE FUNCTION pit.append_only();
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON pit.drops FOR EACH STATEMENT EXECUTE FUNCTION pit.append_only();
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON pit.entries FOR EACH STATEMENT EXECUTE FUNCTION pit.append_only();
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON pit.faults FOR EACH STATEMENT EXECUTE FUNCTION pit.append_only();
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON pit.hidden_cards FOR EACH STATEMENT EXECUTE FUNCTION pit.append_only();
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON pit.journals FOR EACH STATEMENT EXECUTE FUNCTION pit.append_only();
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON pit.requests FOR EACH STATEMENT EXECUTE FUNCTION pit.append_only();
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON pit.revocations FOR EACH STATEMENT EXECUTE FUNCTION pit.append_only();
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON pit.roster FOR EACH STATEMENT EXECUTE FUNCTION pit.append_only();
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON pit.signed_days FOR EACH STATEMENT EXECUTE FUNCTION pit.append_only();
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON pit.viewings FOR EACH STATEMENT EXECUTE FUNCTION pit.append_only();
CREATE TRIGGER chained AFTER INSERT ON pit.entries REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION pit.chained();
CREATE TRIGGER in_transaction BEFORE INSERT ON pit.viewings FOR EACH ROW EXECUTE FUNCTION pit.in_transaction();
CREATE TRIGGER signed BEFORE INSERT ON pit.acknowledgements FOR EACH ROW EXECUTE FUNCTION pit.signed();
CREATE TRIGGER signed BEFORE INSERT ON pit.alerts FOR EACH ROW EXECUTE FUNCTION pit.signed();
CREATE TRIGGER signed BEFORE INSERT ON pit.requests FOR EACH ROW EXECUTE FUNCTION pit.signed();
CREATE TRIGGER signed BEFORE INSERT ON pit.revocations FOR EACH ROW EXECUTE FUNCTION pit.signed();
CREATE TRIGGER signed BEFORE INSERT ON pit.signed_days FOR EACH ROW EXECUTE FUNCTION pit.signed();
CREATE TRIGGER signed BEFORE INSERT ON pit.viewings FOR EACH ROW EXECUTE FUNCTION pit.signed();
CREATE TRIGGER timed BEFORE INSERT OR UPDATE ON pit.beats FOR EACH ROW EXECUTE FUNCTION pit.timed();
CREATE TRIGGER timed BEFORE INSERT OR UPDATE ON pit.faults FOR EACH ROW EXECUTE FUNCTION pit.timed();
CREATE TRIGGER timed BEFORE INSERT OR UPDATE ON pit.journals FOR EACH ROW EXECUTE FUNCTION pit.timed();
ALTER TABLE ONLY pit.beats
    ADD CONSTRAINT beats_table_id_journal_fkey FOREIGN KEY (table_id, journal) REFERENCES pit.journals(table_id, journal);
ALTER TABLE ONLY pit.faults
    ADD CONSTRAINT faults_table_id_journal_fkey FOREIGN KEY (table_id, journal) REFERENCES pit.journals(table_id, journal);
ALTER TABLE ONLY pit.journals
    ADD CONSTRAINT journals_table_id_parent_fkey FOREIGN KEY (table_id, parent) REFERENCES pit.journals(table_id, journal);
ALTER TABLE ONLY pit.requests
    ADD CONSTRAINT requests_table_id_journal_fkey FOREIGN KEY (table_id, journal) REFERENCES pit.journals(table_id, journal);
ALTER TABLE pit.acknowledgements ENABLE ROW LEVEL SECURITY;
CREATE POLICY adding ON pit.acknowledgements FOR INSERT WITH CHECK (((( SELECT pit.role_of((SESSION_USER)::text) AS role_of) = ANY (ARRAY['supervisor'::text, 'floor'::text, 'manager'::text])) OR (( SELECT pit.role_of((SESSION_USER)::text) AS role_of) = 'surveillance'::text)));
CREATE POLICY adding ON pit.alerts FOR INSERT WITH CHECK (((( SELECT pit.role_of((SESSION_USER)::text) AS role_of) = ANY (ARRAY['supervisor'::text, 'floor'::text, 'manager'::text])) OR (( SELECT pit.role_of((SESSION_USER)::text) AS role_of) = 'surveillance'::text)));
CREATE POLICY adding ON pit.answers FOR INSERT WITH CHECK ((table_id = ( SELECT members.table_id
   FROM pit.members
  WHERE (members.name = SESSION_USER))));
CREATE POLICY adding ON pit.beats FOR INSERT WITH CHECK ((table_id = ( SELECT members.table_id
   FROM pit.members
  WHERE (members.name = SESSION_USER))));
CREATE POLICY adding ON pit.drops FOR INSERT WITH CHECK ((( SELECT pit.role_of((SESSION_USER)::text) AS role_of) = 'auditor'::text));
CREATE POLICY adding ON pit.entries FOR INSERT WITH CHECK ((table_id = ( SELECT members.table_id
   FROM pit.members
  WHERE (members.name = SESSION_USER))));
CREATE POLICY adding ON pit.faults FOR INSERT WITH CHECK ((table_id = ( SELECT members.table_id
   FROM pit.members
  WHERE (members.name = SESSION_USER))));
CREATE POLICY adding ON pit.hands FOR INSERT WITH CHECK ((table_id = ( SELECT members.table_id
   FROM pit.members
  WHERE (members.name = SESSION_USER))));
CREATE POLICY adding ON pit.hidden_cards FOR INSERT WITH CHECK ((table_id = ( SELECT members.table_id
   FROM pit.members
  WHERE (members.name = SESSION_USER))));
CREATE POLICY adding ON pit.journals FOR INSERT WITH CHECK ((table_id = ( SELECT members.table_id
   FROM pit.members
  WHERE (members.name = SESSION_USER))));
CREATE POLICY adding ON pit.members FOR INSERT WITH CHECK (false);
CREATE POLICY adding ON pit.pins FOR INSERT WITH CHECK (((( SELECT members.role
   FROM pit.members
  WHERE (members.name = SESSION_USER)) = 'table'::text) OR (( SELECT pit.role_of((SESSION_USER)::text) AS role_of) = ANY (ARRAY['supervisor'::text, 'floor'::text, 'manager'::text])) OR (( SELECT pit.role_of((SESSION_USER)::text) AS role_of) = 'surveillance'::text)));
CREATE POLICY adding ON pit.requests FOR INSERT WITH CHECK ((( SELECT pit.role_of((SESSION_USER)::text) AS role_of) = ANY (ARRAY['supervisor'::text, 'floor'::text, 'manager'::text])));
CREATE POLICY adding ON pit.revocations FOR INSERT WITH CHECK (false);
CREATE POLICY adding ON pit.roster FOR INSERT WITH CHECK ((( SELECT pit.role_of((SESSION_USER)::text) AS role_of) = ANY (ARRAY['supervisor'::text, 'floor'::text, 'manager'::text])));
CREATE POLICY adding ON pit.rounds FOR INSERT WITH CHECK ((table_id = ( SELECT members.table_id
   FROM pit.members
  WHERE (members.name = SESSION_USER))));
CREATE POLICY adding ON pit.signed_days FOR INSERT WITH CHECK ((( SELECT pit.role_of((SESSION_USER)::text) AS role_of) = 'auditor'::text));
CREATE POLICY adding ON pit.stills FOR INSERT WITH CHECK ((table_id = ( SELECT members.table_id
   FROM pit.members
  WHERE (members.name = SESSION_USER))));
CREATE POLICY adding ON pit.summaries FOR INSERT WITH CHECK (((table_id = ( SELECT members.table_id
   FROM pit.members
  WHERE (members.name = SESSION_USER))) OR (( SELECT pit.role_of((SESSION_USER)::text) AS role_of) = 'auditor'::text)));
CREATE POLICY adding ON pit.viewings FOR INSERT WITH CHECK ((( SELECT pit.role_of((SESSION_USER)::text) AS role_of) = 'surveillance'::text));
ALTER TABLE pit.alerts ENABLE ROW LEVEL SECURITY;
ALTER TABLE pit.answers ENABLE ROW LEVEL SECURITY;
CREATE POLICY beating ON pit.beats FOR UPDATE USING ((table_id = ( SELECT members.table_id
   FROM pit.members
  WHERE (members.name = SESSION_USER))));
ALTER TABLE pit.beats ENABLE ROW LEVEL SECURITY;
ALTER TABLE pit.drops ENABLE ROW LEVEL SECURITY;
ALTER TABLE pit.entries ENABLE ROW LEVEL SECURITY;
ALTER TABLE pit.faults ENABLE ROW LEVEL SECURITY;
ALTER TABLE pit.hands ENABLE ROW LEVEL SECURITY;
ALTER TABLE pit.hidden_cards ENABLE ROW LEVEL SECURITY;
ALTER TABLE pit.journals ENABLE ROW LEVEL SECURITY;
ALTER TABLE pit.members ENABLE ROW LEVEL SECURITY;
ALTER TABLE pit.pins ENABLE ROW LEVEL SECURITY;
CREATE POLICY reading ON pit.acknowledgements FOR SELECT USING ((( SELECT pit.role_of((SESSION_USER)::text) AS role_of) = ANY (ARRAY['supervisor'::text, 'floor'::text, 'manager'::text, 'surveillance'::text, 'auditor'::text])));
CREATE POLICY reading ON pit.alerts FOR SELECT USING ((( SELECT pit.role_of((SESSION_USER)::text) AS role_of) = ANY (ARRAY['supervisor'::text, 'floor'::text, 'manager'::text, 'surveillance'::text, 'auditor'::text])));
CREATE POLICY reading ON pit.answers FOR SELECT USING (((table_id = ( SELECT members.table_id
   FROM pit.members
  WHERE (members.name = SESSION_USER))) OR (( SELECT pit.role_of((SESSION_USER)::text) AS role_of) = ANY (ARRAY['supervisor'::text, 'floor'::text, 'manager'::text, 'surveillance'::text, 'auditor'::text]))));
CREATE POLICY reading ON pit.beats FOR SELECT USING (((table_id = ( SELECT members.table_id
   FROM pit.members
  WHERE (members.name = SESSION_USER))) OR (( SELECT pit.role_of((SESSION_USER)::text) AS role_of) = ANY (ARRAY['supervisor'::text, 'floor'::text, 'manager'::text, 'surveillance'::text, 'auditor'::text]))));
CREATE POLICY reading ON pit.drops FOR SELECT USING (((table_id = ( SELECT members.table_id
   FROM pit.members
  WHERE (members.name = SESSION_USER))) OR (( SELECT pit.role_of((SESSION_USER)::text) AS role_of) = ANY (ARRAY['supervisor'::text, 'floor'::text, 'manager'::text, 'surveillance'::text, 'auditor'::text]))));
CREATE POLICY reading ON pit.entries FOR SELECT USING (((table_id = ( SELECT members.table_id
   FROM pit.members
  WHERE (members.name = SESSION_USER))) OR (( SELECT pit.role_of((SESSION_USER)::text) AS role_of) = ANY (ARRAY['supervisor'::text, 'floor'::text, 'manager'::text, 'surveillance'::text, 'auditor'::text]))));
CREATE POLICY reading ON pit.faults FOR SELECT USING (((table_id = ( SELECT members.table_id
   FROM pit.members
  WHERE (members.name = SESSION_USER))) OR (( SELECT pit.role_of((SESSION_USER)::text) AS role_of) = ANY (ARRAY['supervisor'::text, 'floor'::text, 'manager'::text, 'surveillance'::text, 'auditor'::text]))));
CREATE POLICY reading ON pit.hands FOR SELECT USING (((table_id = ( SELECT members.table_id
   FROM pit.members
  WHERE (members.name = SESSION_USER))) OR (( SELECT pit.role_of((SESSION_USER)::text) AS role_of) = ANY (ARRAY['supervisor'::text, 'floor'::text, 'manager'::text, 'surveillance'::text, 'auditor'::text]))));
CREATE POLICY reading ON pit.hidden_cards FOR SELECT USING (((( SELECT pit.role_of((SESSION_USER)::text) AS role_of) = 'surveillance'::text) AND (EXISTS ( SELECT
   FROM pit.viewings v
  WHERE ((v.table_id = hidden_cards.table_id) AND (v.shoe = hidden_cards.shoe) AND (v.who = SESSION_USER) AND (v.at > (statement_timestamp() - '00:01:00'::interval)) AND (v.xact IS DISTINCT FROM pg_current_xact_id_if_assigned()))))));
CREATE POLICY reading ON pit.journals FOR SELECT USING (((table_id = ( SELECT members.table_id
   FROM pit.members
  WHERE (members.name = SESSION_USER))) OR (( SELECT pit.role_of((SESSION_USER)::text) AS role_of) = ANY (ARRAY['supervisor'::text, 'floor'::text, 'manager'::text, 'surveillance'::text, 'auditor'::text]))));
CREATE POLICY reading ON pit.members FOR SELECT USING ((name = SESSION_USER));
CREATE POLICY reading ON pit.pins FOR SELECT USING (((( SELECT members.role
   FROM pit.members
  WHERE (members.name = SESSION_USER)) = 'table'::text) OR (( SELECT pit.role_of((SESSION_USER)::text) AS role_of) = ANY (ARRAY['supervisor'::text, 'floor'::text, 'manager'::text, 'surveillance'::text, 'auditor'::text]))));
CREATE POLICY reading ON pit.requests FOR SELECT USING (((table_id = ( SELECT members.table_id
   FROM pit.members
  WHERE (members.name = SESSION_USER))) OR (( SELECT pit.role_of((SESSION_USER)::text) AS role_of) = ANY (ARRAY['supervisor'::text, 'floor'::text, 'manager'::text, 'surveillance'::text, 'auditor'::text]))));
CREATE POLICY reading ON pit.revocations FOR SELECT USING (true);
CREATE POLICY reading ON pit.roster FOR SELECT USING (((( SELECT members.role
   FROM pit.members
  WHERE (members.name = SESSION_USER)) = 'table'::text) OR (( SELECT pit.role_of((SESSION_USER)::text) AS role_of) = ANY (ARRAY['supervisor'::text, 'floor'::text, 'manager'::text, 'surveillance'::text, 'auditor'::text]))));
CREATE POLICY reading ON pit.rounds FOR SELECT USING (((table_id = ( SELECT members.table_id
   FROM pit.members
  WHERE (members.name = SESSION_USER))) OR (( SELECT pit.role_of((SESSION_USER)::text) AS role_of) = ANY (ARRAY['supervisor'::text, 'floor'::text, 'manager'::text, 'surveillance'::text, 'auditor'::text]))));
CREATE POLICY reading ON pit.signed_days FOR SELECT USING ((( SELECT pit.role_of((SESSION_USER)::text) AS role_of) = ANY (ARRAY['supervisor'::text, 'floor'::text, 'manager'::text, 'surveillance'::text, 'auditor'::text])));
CREATE POLICY reading ON pit.stills FOR SELECT USING (((table_id = ( SELECT members.table_id
   FROM pit.members
  WHERE (members.name = SESSION_USER))) OR (( SELECT pit.role_of((SESSION_USER)::text) AS role_of) = ANY (ARRAY['supervisor'::text, 'floor'::text, 'manager'::text, 'surveillance'::text, 'auditor'::text]))));
CREATE POLICY reading ON pit.summaries FOR SELECT USING (((table_id = ( SELECT members.table_id
   FROM pit.members
  WHERE (members.name = SESSION_USER))) OR (( SELECT pit.role_of((SESSION_USER)::text) AS role_of) = ANY (ARRAY['supervisor'::text, 'floor'::text, 'manager'::text, 'surveillance'::text, 'auditor'::text]))));
CREATE POLICY reading ON pit.viewings FOR SELECT USING ((( SELECT pit.role_of((SESSION_USER)::text) AS role_of) = ANY (ARRAY['supervisor'::text, 'floor'::text, 'manager'::text, 'surveillance'::text, 'auditor'::text])));
CREATE POLICY renewing ON pit.summaries FOR UPDATE USING (((table_id = ( SELECT members.table_id
   FROM pit.members
  WHERE (members.name = SESSION_USER))) OR (( SELECT pit.role_of((SESSION_USER)::text) AS role_of) = 'auditor'::text)));
ALTER TABLE pit.requests ENABLE ROW LEVEL SECURITY;
ALTER TABLE pit.revocations ENABLE ROW LEVEL SECURITY;
ALTER TABLE pit.roster ENABLE ROW LEVEL SECURITY;
ALTER TABLE pit.rounds ENABLE ROW LEVEL SECURITY;
ALTER TABLE pit.signed_days ENABLE ROW LEVEL SECURITY;
ALTER TABLE pit.stills ENABLE ROW LEVEL SECURITY;
ALTER TABLE pit.summaries ENABLE ROW LEVEL SECURITY;
ALTER TABLE pit.viewings ENABLE ROW LEVEL SECURITY;
