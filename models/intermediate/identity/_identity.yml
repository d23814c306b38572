models:
  - name: int_braze_merges
    description: >
      One row per orphaned profile (`user_id`): the merges that count. A merge into itself is ignored, then only a
      profile's first known merge counts, then the last known merge of a cycle is ignored.

  - name: int_braze_merge_paths
    description: >
      One row per orphaned profile and each profile that it reaches through counted merges (`user_id`, `into_id`).
      That profile is its customer from `from_date` to the day before `until_date`.

  - name: int_braze_erased_profiles
    description: >
      One row per erased profile and request (`user_id`, `external_id_hash`). Rows are only ever added, and adding one
      blanks the profile's stored events. The hash is empty unless the request named an external id.

unit_tests:
  - name: only_counted_merges_remain
    model: int_braze_merges
    given:
      - input: ref('stg_braze_merges')
        format: csv
        rows: |
          user_id,orphaned_by_id,known_at,event_timestamp,event_id
          self,self,2025-01-01,2025-01-01,1
          self,kept,2025-01-02,2025-01-02,2
          twice,later,2025-01-03,2025-01-01,3
          twice,earlier,2025-01-02,2025-01-02,4
          a,b,2025-01-01,2025-01-01,5
          b,c,2025-01-02,2025-01-02,6
          c,a,2025-01-03,2025-01-03,7
          c,kept,2025-01-04,2025-01-04,8
          tail,b,2025-01-05,2025-01-05,9
    expect:
      format: csv
      rows: |
        user_id,orphaned_by_id
        self,kept
        twice,earlier
        a,b
        b,c
        tail,b

  - name: chains_resolve_in_any_order
    model: int_braze_merge_paths
    given:
      - input: ref('int_braze_merges')
        format: csv
        rows: |
          user_id,orphaned_by_id,known_date
          a,b,2025-01-03
          b,c,2025-01-01
          c,d,2025-01-05
    expect:
      format: csv
      rows: |
        user_id,into_id,from_date,until_date,is_survivor
        a,b,2025-01-03,2025-01-01,false
        a,c,2025-01-03,2025-01-05,false
        a,d,2025-01-05,9999-12-31,true
        b,c,2025-01-01,2025-01-05,false
        b,d,2025-01-05,9999-12-31,true
        c,d,2025-01-05,9999-12-31,true
