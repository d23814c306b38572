models:
  - name: int_braze_first_merges
    description: One row per orphaned profile (`user_id`), with its first known merge into another profile.
    columns:
      - {name: known_rank, description: "Its place among all of these, first known first."}

  - name: int_braze_merge_cycles
    description: >
      Walks of 2, 4, 8 and more merges (`user_id`, `steps`), until each has reached a survivor or gone round a cycle.
      The model runs again until it adds no row, so a chain of a million merges takes 20 passes.
    columns:
      - {name: is_cycle, description: "The merge with `last_known_rank` closes a cycle, and is ignored."}

  - name: int_braze_merge_jumps
    description: >
      Profiles that an orphaned profile reaches through the merges that count (`user_id`, `steps`): the next one, those
      2, 4, 8 and more merges on, and its customer on each day. It runs in passes too.

  - name: int_braze_merges
    description: One row per orphaned profile that is not excluded (`user_id`), with the merge that counts.

  - name: int_braze_merge_paths
    description: >
      One row per orphaned profile and customer that it has had (`user_id`, `from_date`). `into_id` is its customer from
      `from_date` to the day before `until_date`.
    columns:
      - {name: is_survivor, description: "This is its customer today."}

  - name: int_braze_merge_roots
    description: One row per orphaned profile (`user_id`), with its customer today.

  - name: int_braze_owners
    description: >
      An orphaned profile's customer on any day (`user_id`, `from_date`): itself until its merge is known, and then as
      in `int_braze_merge_paths`. A profile with no row here has always been its own customer.

  - name: int_braze_named_profiles
    description: One row per erasure request or exclusion of a person, and profile that it names itself, before merges are followed.
    columns:
      - {name: exclusion_key, description: "Null for an erasure request."}

  - name: int_braze_email_profiles
    description: One row per profile whose latest email address another has too (`user_id`), with what Braze's rules for duplicates go by.

unit_tests:
  - name: only_a_first_merge_into_another_profile_counts
    model: int_braze_first_merges
    given:
      - input: ref('stg_braze_merges')
        format: csv
        rows: |
          user_id,orphaned_by_id,known_at,event_timestamp,event_id,is_in_excluded_workspace
          self,self,2025-01-01,2025-01-01,1,false
          self,kept,2025-01-02,2025-01-02,2,false
          twice,later,2025-01-03,2025-01-01,3,false
          twice,earlier,2025-01-02,2025-01-02,4,false
          tester,kept,2025-01-01,2025-01-01,5,true
    expect:
      format: csv
      rows: |
        user_id,orphaned_by_id,known_rank
        self,kept,1
        twice,earlier,2
