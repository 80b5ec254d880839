//! Search in the sources' own scripts and spellings. The texts are made up.

use crate::forgiving::archive_of;
use crate::support::{Server, encoded};

/// The records of [`archive_of`] that the words find as they are typed, the best first.
fn exactly(server: &Server, words: &str) -> Vec<u32> {
    let mut numbers = server.numbers(&format!("{}&spelling=exact", encoded(words)));
    numbers.retain(|number| *number < 1000);
    numbers
}

#[test]
fn a_word_is_found_in_any_of_its_forms_and_lit_as_it_is_written() {
    // A query, and a text with bars round what it must light.
    let cases = [
        ("aleator", "hic |[a]lea(tor)| sedet"),
        ("tesserae", "tres |tes⟦se⟧rae|"),
        ("latro", "|la{t}tro| captus"),
        ("mandra", "|m⸢a⸣ṇḍ<r>a|"),
        ("fri[ti]llus", "|fritillus|"),
        ("\"pyrgus aureus\"", "|p[y]rgus| |[aure]us|"),
        ("circus", "|cir|/|cus| plenus"),
        ("boxwood", "|of[boxwood|"),
        ("\"clamor populi\"", "|CLAMOR| |POPVLI|"),
        ("alveus", "|ALVEVS| MAGNVS"),
        ("uenari", "|venari| iuvat"),
        ("lavare", "|lauare| licet"),
        ("discipulus", "|DISCIPVLI|"),
        ("cuiusque", "|cujusque|"),
        ("طاولة", "جلس |والطاوله| أمامه"),
        ("البيدق", "هذا |بَيْدَق| صغير"),
        ("فرزان", "قال |للفرزان|"),
        ("لعبة", "اسم |للعبة|"),
        ("كعبتين", "دو |کعبـــتین|"),
        ("مهرهها", "|مهره\u{200c}ها|"),
        ("تخته\u{200c}نرد", "|تخته| |نرد|"),
        ("1283", "سنة |١٢٨٣|"),
        ("al-qirq", "the game |qirq|"),
        ("ash-shatranj", "on |al|-|shatranj|"),
        ("\"kitab el-nard\"", "|Kitāb| |an|-|nard|"),
        ("פספסין", "|פְּסֵפָסִין|"),
        ("מלכ", "|מֶלֶךְ|"),
        ("κυβος", "|ΚΎΒΟϹ|"),
        ("papamu", "a |papamū| stone"),
        ("Oahu", "from |Oʻahu|"),
        ("ʿnḫ", "the sign |ꜥnḫ|"),
        ("Mnajdra Hal", "|Ħal| |Mnajdra|"),
        ("Würfelspiel", "|Wür\u{ad}fel\u{2060}spiel|\u{200e}"),
        ("สกา", "เขากำลังเล่น|สกา|กับเพื่อนที่ศาลา"),
        ("ໝາກຮຸກ", "ຂ້ອຍມັກຫຼິ້ນ|ໝາກຮຸກ|ຫຼາຍ"),
        ("អុក", "ខ្ញុំចូលចិត្តលេង|អុក|ណាស់"),
        ("စစ်တုရင်", "သူ|စစ်တုရင်|ကစားသည်"),
        ("雙六", "六人が|雙六|を打つ"),
        ("スゴロク", "|ｽｺﾞﾛｸ|盤"),
    ];
    let texts = cases.map(|(_, text)| text.replace('|', ""));
    let archive = archive_of(&texts.each_ref().map(String::as_str));
    let server = archive.serve();
    for (number, (words, text)) in (1..).zip(cases) {
        assert_eq!(exactly(&server, words), [number], "{words}");
        let list = server.api(&format!("evidence?{}&spelling=exact", encoded(words)));
        let mut items = list["items"].as_array().unwrap().iter();
        let item = items.find(|item| item["id"] == format!("DLP.Evidence.{number}"));
        let html = item.unwrap()["snippet"]["html"].as_str().unwrap();
        let lit = html.replace("<mark>", "|").replace("</mark>", "|");
        let lit = lit.replace("&#60;", "<").replace("&#62;", ">");
        assert_eq!(lit, quinal_model::text::clean(text).unwrap(), "{words}");
    }
}

#[test]
fn words_that_differ_by_a_sign_or_a_letter_are_kept_apart() {
    let words = [
        "पासा",
        "पैसा",
        "পাশা",
        "পেশা",
        "கல்",
        "கால்",
        "ป่า",
        "ปา",
        "เกา",
        "กา",
        "ကား",
        "ကာ",
        "ごま",
        "こま",
        "パン",
        "バン",
        "valve",
        "value",
        "djed",
        "died",
        "LVI",
        "lui",
        "ألعاب",
        "عاب",
        "كتاب",
        "تاب",
    ];
    let archive = archive_of(&words);
    let server = archive.serve();
    for (number, word) in (1..).zip(words) {
        assert_eq!(exactly(&server, word), [number], "{word}");
    }
}

#[test]
fn a_whole_thai_word_ranks_above_its_letters_inside_another() {
    let archive = archive_of(&["หมาก", "เด็กวิ่งเล่นกับหมาที่บ้าน"]);
    assert_eq!(exactly(&archive.serve(), "หมา"), [2, 1]);
}
